"""A game's record as one web page, which needs no other file and no network."""

from meeplekit.render.page.replay import replay_page
from meeplekit.render.page.review import review_page

__all__ = ["replay_page", "review_page"]
