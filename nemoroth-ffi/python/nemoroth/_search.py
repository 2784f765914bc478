"""A search in the background.

The library runs it on a thread of its own, and Python polls it. No Python code runs on that thread,
so it never waits for the GIL, and the interpreter may exit meanwhile.
"""

from __future__ import annotations

from collections.abc import Callable
from threading import RLock
from typing import NoReturn
from weakref import finalize

from . import _abi
from ._abi import Status, lib
from ._analysis import Analysis, read_analysis
from ._calls import call, check
from ._job import POLL_MS
from ._library import refuse_copy


class Findings:
    """What one search has found.

    The library keeps only the last search's, so an engine starts nothing until these are `done`.
    """

    def __init__(self, engine: _abi.Engine) -> None:
        # It is let go once all is fetched, since it may then be put to other work.
        self._engine: _abi.Engine | None = engine
        self._lock = RLock()
        self.depths: list[_abi.Analysis] = []
        self.result = _abi.Analysis()
        self.status: int = Status.OK

    def done(self, timeout_ms: int = 0) -> bool:
        """Waits so long for the search to end, and fetches what is new."""
        engine = self._engine
        if engine is None:
            return True
        status = lib.engine_wait(engine, timeout_ms)
        with self._lock:
            # Another thread may have seen the end first.
            if self._engine is not None:
                self._fetch(engine, status)
            return self._engine is None

    def _fetch(self, engine: _abi.Engine, status: int) -> None:
        report = _abi.Analysis()
        while lib.engine_report(engine, len(self.depths), report) == Status.OK:
            self.depths.append(report)
            report = _abi.Analysis()
        if status != Status.TIMEOUT:
            self.result = _abi.Analysis()
            self.status = status or lib.engine_analysis(engine, self.result)
            self._engine = None

    def stop(self) -> None:
        with self._lock:
            if self._engine is not None:
                call(lib.engine_stop, self._engine)

    def finish(self) -> None:
        """Stops the search, and waits for its end."""
        self.stop()
        while not self.done(POLL_MS):
            pass


class Search:
    """A search that `Engine.analysis` started. Iterating gives an `Analysis` for each depth.

    It stops when its `with` block ends, when Ctrl-C interrupts a wait, or when it is dropped.
    """

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._depths_given = 0
        # At exit another thread may still be waiting, and must not take a stop for the result.
        finalize(self, findings.finish).atexit = False

    def done(self) -> bool:
        """Whether the search has ended."""
        return self._findings.done()

    def stop(self) -> None:
        """Asks the search to end with its best so far, and returns at once."""
        self._findings.stop()

    def wait(self) -> Analysis:
        """Waits until the search ends, and returns its result."""
        self._wait_for_end(unless=lambda: False)
        check(self._findings.status)
        return read_analysis(self._findings.result)

    def _wait_for_end(self, unless: Callable[[], bool]) -> None:
        try:
            timeout_ms = 0
            while not self._findings.done(timeout_ms) and not unless():
                timeout_ms = POLL_MS
        except BaseException:
            self._findings.finish()
            raise

    def _has_new_depth(self) -> bool:
        return self._depths_given < len(self._findings.depths)

    def __iter__(self) -> Search:
        return self

    def __next__(self) -> Analysis:
        self._wait_for_end(unless=self._has_new_depth)
        if not self._has_new_depth():
            check(self._findings.status)
            raise StopIteration
        report = self._findings.depths[self._depths_given]
        self._depths_given += 1
        return read_analysis(report)

    def __enter__(self) -> Search:
        return self

    def __exit__(self, *exception: object) -> None:
        self._findings.finish()

    def __reduce__(self) -> NoReturn:
        refuse_copy("a Search", "the Analysis from `wait` can")
