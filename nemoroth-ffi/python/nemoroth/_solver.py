"""Proving wins and losses."""

from __future__ import annotations

from collections.abc import Callable
from ctypes import c_uint32, c_uint64
from dataclasses import dataclass
from enum import Enum
from functools import partial

from . import _abi
from ._abi import lib
from ._calls import Function, call, get, get_text, whole
from ._game import Game
from ._job import Job, Result
from ._moves import Move, read_move
from ._pieces import Square, read_squares
from ._records import Record
from ._settings import write_limits


class Fate(Enum):
    """The fate of the side to move."""

    UNKNOWN = 0
    WIN = 1
    LOSS = 2

    def __str__(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution:
    """What has been proved about a position. Nothing in it is an estimate."""

    result: Fate
    mate_in: int | None
    """The most moves that the winner needs; 0 if the game is over."""
    shortest: bool
    """Whether it is proved that the winner cannot do with fewer."""
    no_win_within: int
    """Neither side can force a win in this many moves or fewer."""
    pv: tuple[Move, ...]
    winning: tuple[Move, ...]
    """With `first_moves`, those that win in at most `within` moves, or else `mate_in`."""
    undecided: tuple[Move, ...]
    """The first moves of which a limit left that open."""
    nodes: int
    elapsed: float
    """In seconds."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Why:
    """A position explained. `str` gives it in words."""

    solution: Solution
    threat: Move | None
    """What the opponent would play if it were its turn, if that gains much."""
    doomed: tuple[Square, ...]
    """The squares of the pieces that are trapped, and are saved in no line of the proof."""
    sentences: tuple[str, ...]

    def __str__(self) -> str:
        return "\n".join(self.sentences)


def _read_solution(raw: _abi.Solution) -> Solution:
    return Solution(
        result=Fate(raw.result),
        mate_in=raw.mate_in if raw.result else None,
        shortest=bool(raw.shortest),
        no_win_within=raw.no_win_within,
        pv=tuple(map(read_move, raw.pv[: raw.pv_count])),
        winning=tuple(map(read_move, raw.winning[: raw.winning_count])),
        undecided=tuple(map(read_move, raw.undecided[: raw.undecided_count])),
        nodes=raw.nodes,
        elapsed=raw.elapsed_us / 1e6,
    )


def _write_limits(
    game: Game, nodes: int | None, time: float | None, within: int | None, quick: bool
) -> _abi.SolveLimits:
    cost = write_limits(game, None, nodes, time, None, None, None)
    return _abi.SolveLimits(
        nodes=cost.nodes,
        time_ms=cost.time_ms,
        within=0 if within is None else whole(within, "within"),
        quick=bool(quick),
    )


def _private_copy(game: Game) -> _abi.Game:
    return get(_abi.Game, lib.game_copy, game._handle)


class Solver:
    """Proves wins and losses, one task at a time, with tables of `memory_mb` MiB.

    With more than one of `threads`, the lines and lengths that it finds differ from run to run.

    >>> print(Solver().solve(Record("1. Bd3 Gb6 2. Be5 Gd4").game()).result)
    loss
    """

    def __init__(self, *, memory_mb: int = 64, threads: int = 1) -> None:
        self._memory_mb = whole(memory_mb, "memory_mb")
        self._handle = get(_abi.Solver, lib.solver_new, self._memory_mb)
        self._threads = whole(threads, "threads")
        call(lib.solver_set_threads, self._handle, self._threads)

    def solve(
        self,
        game: Game,
        *,
        nodes: int | None = None,
        time: float | None = None,
        within: int | None = None,
        quick: bool = False,
        first_moves: bool = False,
        progress: Callable[[Solution], object] | None = None,
    ) -> Solution:
        """Solves the position, until that is done, a limit is reached, or `stop` or Ctrl-C.

        `time` is in seconds, and `within` the longest win to look for. With `quick`, the first
        proof ends the task. `first_moves` finds every winning one. `progress` is called on this
        thread whenever more is proved; an exception from it ends the task and reaches the caller.
        """
        limits = _write_limits(game, nodes, time, within, quick)
        limits.first_moves = bool(first_moves)
        with Job(_abi.Solution, self.stop) as job:
            listener = job.listener(_abi.SolveProgress, lambda so_far: (_read_solution(so_far),))
            job.start(lib.solver_solve, self._handle, _private_copy(game), limits, listener, None)
            return _read_solution(job.follow(progress))

    def proof(
        self,
        game: Game,
        *,
        nodes: int | None = None,
        time: float | None = None,
        within: int | None = None,
        quick: bool = False,
    ) -> Record:
        """The game, followed by one move for the winner and every move for the loser, as a tree.

        Solving and writing each get the limits. An unknown result is a `LookupError`, a tree cut
        short a `CancelledError`, and one past 500,000 moves a `MemoryError`.
        """
        limits = _write_limits(game, nodes, time, within, quick)
        return Record._adopt(self._run(_abi.Record, lib.solver_proof, game, limits))

    def proof_graph(
        self,
        game: Game,
        *,
        nodes: int | None = None,
        time: float | None = None,
        within: int | None = None,
        quick: bool = False,
    ) -> str:
        """As `proof`, but the text of a graph, which holds far larger proofs."""
        limits = _write_limits(game, nodes, time, within, quick)
        return get_text(lib.graph_text, self._run(_abi.Graph, lib.solver_proof_graph, game, limits))

    def why(self, game: Game, *, nodes: int | None = None, time: float | None = None) -> Why:
        """Says what is threatened, and why the position is lost. It takes about a second."""
        limits = _write_limits(game, nodes, time, None, False)
        why = self._run(_abi.Why, lib.solver_why, game, limits)
        threat = get(c_uint32, lib.why_threat, why).value
        doomed = get(c_uint64, lib.why_doomed, why).value
        return Why(
            solution=_read_solution(get(_abi.Solution, lib.why_solution, why)),
            threat=read_move(threat) if threat else None,
            doomed=read_squares(doomed),
            sentences=tuple(get_text(lib.why_text, why).splitlines()),
        )

    def _run(
        self, result: type[Result], function: Function, game: Game, limits: _abi.SolveLimits
    ) -> Result:
        with Job(result, self.stop) as job:
            job.start(function, self._handle, _private_copy(game), limits)
            return job.follow()

    def stop(self) -> None:
        """Asks the running task, if any, to end. Any thread may call it."""
        call(lib.solver_stop, self._handle)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), memory_mb=self._memory_mb, threads=self._threads), ()
