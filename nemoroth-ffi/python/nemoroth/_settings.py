"""An engine's options and a search's limits. In C, zero means "not set", so none may become 0."""

import math
from collections.abc import Iterable
from ctypes import c_uint32
from dataclasses import dataclass
from os import PathLike

from . import _abi
from ._calls import whole
from ._game import Game
from ._moves import Move

_LARGEST = 2**64 - 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """An engine's settings, as `Engine` describes them."""

    hash_mb: int
    threads: int
    lines: int
    level: int
    variety: bool
    seed: int | None
    network: str | PathLike[str] | None
    book: bool | str | PathLike[str] = False
    elo: int | None = None


@dataclass(frozen=True, slots=True)
class Clock:
    """The mover's game clock in seconds, from which the engine budgets its own time."""

    remaining: float
    increment: float = 0
    moves_to_go: int | None = None
    """The moves until more time is given, if it will be."""


def write_options(options: Options) -> _abi.Options:
    seed = 0 if options.seed is None else whole(options.seed, "seed", 0, _LARGEST) or _LARGEST
    return _abi.Options(
        hash_mb=whole(options.hash_mb, "hash_mb"),
        threads=whole(options.threads, "threads"),
        lines=whole(options.lines, "lines"),
        level=whole(options.level, "level"),
        variety=bool(options.variety),
        seed=seed,
        book=bool(options.book),
        elo=0 if options.elo is None else whole(options.elo, "elo"),
    )


def _milliseconds(seconds: float, what: str) -> int:
    if not seconds >= 0:
        raise ValueError(f"{what} must be 0 or more seconds, not {seconds}")
    return math.ceil(min(seconds * 1000, 2**48))


def write_limits(
    game: Game,
    depth: int | None,
    nodes: int | None,
    time: float | None,
    mate: int | None,
    clock: Clock | None,
    root_moves: Iterable[Move | str] | None,
) -> _abi.Limits:
    if not isinstance(game, Game):
        raise TypeError(f"the engine needs a Game, not {type(game).__name__}")
    limits = _abi.Limits(
        depth=0 if depth is None else whole(depth, "depth"),
        nodes=0 if nodes is None else whole(nodes, "nodes", most=_LARGEST),
        time_ms=0 if time is None else max(1, _milliseconds(time, "time")),
        mate=0 if mate is None else whole(mate, "mate"),
    )
    if clock is not None:
        limits.has_clock = True
        limits.remaining_ms = _milliseconds(clock.remaining, "the time remaining")
        limits.increment_ms = _milliseconds(clock.increment, "the increment")
        if clock.moves_to_go is not None:
            limits.moves_to_go = whole(clock.moves_to_go, "moves_to_go")
    if isinstance(root_moves, str):
        raise TypeError("root_moves must be a list of moves, not one str")
    if root_moves is not None:
        numbers = [game._legal(move)._number for move in root_moves]
        if not numbers:
            raise ValueError("root_moves is empty; leave it out to search every move")
        limits.root_moves = (c_uint32 * len(numbers))(*numbers)
        limits.root_move_count = len(numbers)
    return limits
