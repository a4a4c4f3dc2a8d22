"""Prints the analysis in docs/review.md again. Run it when the networks or the search change."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "review.md"
SESSION = re.compile(r"(?ms)^\$ meeplekit (analyse [^\n]*)\n.*?(?=^```)")


def refreshed(page: str) -> str:
    """The page, with what its command prints after the board."""

    def session(old: re.Match[str]) -> str:
        command = [sys.executable, "-m", "meeplekit", *shlex.split(old[1])]
        environment = {**os.environ, "COLUMNS": "80"}
        printed = subprocess.check_output(command, cwd=ROOT, env=environment, text=True)
        return f"$ meeplekit {old[1]}\n" + printed.partition("\n\n")[2]

    return SESSION.sub(session, page)


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
