"""The screen of a review: its progress, and then its page."""

from __future__ import annotations

import itertools
from collections.abc import Callable

import meeplekit as mk
from meeplekit._table.web.screen import Job, Json, Screen, command
from meeplekit.render.page import review_page

#: Makes a review, and calls its argument with the turns done and their total.
Reviewer = Callable[[Callable[[int, int], None]], mk.Review]

_NUMBERS = itertools.count()


class ReviewScreen(Screen):
    """`retry` gives the screen on which a record that stops before a mistake is played on."""

    script = "review"

    def __init__(
        self,
        title: str,
        reviewer: Reviewer,
        retry: Callable[[mk.Record, Screen], Screen],
        origin: Screen | None = None,
    ) -> None:
        self._title, self._reviewer, self._retry, self._origin = title, reviewer, retry, origin
        # By this the page knows a review that it has open, and keeps its place in it.
        self._number = next(_NUMBERS)
        self._progress = 0, 1
        self._made: tuple[mk.Review, str] | None = None
        self._failure = ""

    def page(self) -> Json:
        return {
            "title": f"Review: {self._title}",
            "status": "review" if self._made else "failed" if self._failure else "reviewing",
            "number": self._number,
            "progress": self._progress,
            "failure": self._failure,
            "back": self._origin is not None,
        }

    def document(self) -> str:
        return self._ready()[1]

    def work(self) -> Job | None:
        return None if self._made or self._failure else self._make

    @command
    def back(self) -> Screen:
        if self._origin is None:
            raise mk.InvalidInput("this review came from no table")
        return self._origin

    @command
    def again(self, number: int, part: int) -> Screen:
        """Play that part of that turn again."""
        return self._retry(self._ready()[0].record_before(number, part), self)

    def _ready(self) -> tuple[mk.Review, str]:
        if self._made is None:
            raise mk.InvalidInput("the review is not ready")
        return self._made

    def _make(self) -> Callable[[], None]:
        def report(done: int, total: int) -> None:
            self._progress = done, total
            self.host.report()

        self._progress = 0, 1
        try:
            review = self._reviewer(report)
        except mk.InvalidInput as error:
            self._failure = str(error)
        else:
            self._made = review, review_page(review, served=True)
        return lambda: None
