"""A long call of the library: a review, a solution or a table.

It blocks, so it gets a thread of its own. Signals, `progress` and exceptions stay with the caller.
"""

from __future__ import annotations

from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Generic, TypeVar

from . import _abi
from ._calls import Function, check

# The longest that Ctrl-C goes unnoticed.
POLL_MS = 20

Result = TypeVar("Result")
Report = tuple[object, ...]
"""The arguments of one call of `progress`."""


class Job(Generic[Result]):
    """One call that writes a `result`. Leaving the job's `with` block ends the call.

    `interrupt` asks the library to stop. Without it, only the reply of a `listener` does.
    """

    def __init__(
        self, result: type[Result], interrupt: Callable[[], object] = lambda: None
    ) -> None:
        self._result = result()
        self._interrupt = interrupt
        self._status: int = _abi.Status.CANCELLED
        self._details = _abi.Error()
        # `None` follows the last report.
        self._reports: SimpleQueue[Report | None] = SimpleQueue()
        self._thread: Thread | None = None
        self._is_abandoned = False
        self._has_returned = False

    def listener(self, kind: Callable[..., object], read: Callable[[Any], Report]) -> object:
        """A callback of this kind, for `start`. `read` copies what it needs of a lent struct."""

        def listen(report: Any, user_data: None) -> int:
            self._reports.put(read(report.contents))
            return _abi.REPLY_STOP if self._is_abandoned else _abi.REPLY_CONTINUE

        return kind(listen)

    def start(self, function: Function, *inputs: object) -> None:
        """Starts the call. No other thread may have an input that can change, such as a game."""
        # Python ends a daemon thread in its next callback, which would abort the process.
        self._thread = Thread(
            target=self._call, args=(function, *inputs), name="nemoroth", daemon=False
        )
        self._thread.start()

    def _call(self, function: Function, *inputs: object) -> None:
        try:
            if not self._is_abandoned:
                self._status = function(*inputs, self._result, self._details)
        finally:
            self._has_returned = True
            self._reports.put(None)

    def follow(self, progress: Callable[..., object] | None = None) -> Result:
        """Calls `progress` with each report that is new, and returns the result or raises."""
        last = None
        for report in iter(self._next_report, None):
            if progress is not None and report != last:
                progress(*report)
            last = report
        check(self._status, self._details)
        return self._result

    def _next_report(self) -> Report | None:
        while True:
            try:
                return self._reports.get(timeout=POLL_MS / 1000)
            except Empty:
                continue

    def done(self) -> bool:
        return self._has_returned or self._thread is None or not self._thread.is_alive()

    def finish(self) -> None:
        """Stops the call, and waits for its thread."""
        self._is_abandoned = True
        while self._thread is not None and self._thread.is_alive():
            # A stop that comes before the library has begun is lost, so it is repeated.
            if not self._has_returned:
                self._interrupt()
            self._thread.join(POLL_MS / 1000)

    def __enter__(self) -> Job[Result]:
        return self

    def __exit__(self, *exception: object) -> None:
        self.finish()
