"""Phrases that the texts of several actions share."""


def with_fakirs(text, fakirs):
    if not fakirs:
        return text
    return f"{text} with {fakirs} fakir{'s' if fakirs > 1 else ''}"
