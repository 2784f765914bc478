"""A search in the background."""

from __future__ import annotations

from typing import NoReturn

from . import _abi
from ._analysis import Analysis, read_analysis
from ._job import Job
from ._library import refuse_copy


class Search:
    """A search that `Engine.analysis` started. Iterating gives an `Analysis` for each depth.

    It stops when its `with` block ends, when Ctrl-C interrupts a wait, or when it is dropped.
    """

    def __init__(self, job: Job[_abi.Analysis], engine: object) -> None:
        self._job = job
        # An engine that is dropped ends its search, so it is held until that has ended.
        self._engine = engine

    def done(self) -> bool:
        """Whether the search has ended."""
        if done := self._job.done():
            self._engine = None
        return done

    def stop(self) -> None:
        """Asks the search to end with its best so far, and returns at once."""
        self._job.stop()

    def wait(self) -> Analysis:
        """Waits until the search ends, and returns its result."""
        result, self._engine = self._job.result(), None
        return read_analysis(result)

    def __iter__(self) -> Search:
        return self

    def __next__(self) -> Analysis:
        if (report := self._job.next_report(_abi.Analysis)) is None:
            self.wait()
            raise StopIteration
        return read_analysis(report)

    def __enter__(self) -> Search:
        return self

    def __exit__(self, *exception: object) -> None:
        self._job.finish()
        self._engine = None

    def __reduce__(self) -> NoReturn:
        refuse_copy("a Search", "the Analysis from `wait` can")
