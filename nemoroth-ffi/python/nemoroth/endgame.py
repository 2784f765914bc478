"""The king endings of chess and fairy chess: mate tables, and insufficient material.

Positions are chess FENs, on any board from 4x4 to 16x16, or python-chess boards.

>>> table = Table("rook")
>>> table.stats.longest_mate
16
>>> table.probe("k7/8/1K6/8/8/8/8/7R w").best.san
'Rh8#'
>>> print(material("8/8/8/4k3/8/3K4/8/1N4N1 w").verdict)
unforceable
"""

from __future__ import annotations

import operator
import os
import random
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from ctypes import c_char_p, c_int32, c_uint32, c_uint64
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, NoReturn, Protocol, TypeVar

from . import _abi
from ._abi import lib
from ._calls import Function, call, encode, get, get_list, get_text, whole
from ._errors import InvalidPieceError
from ._job import Job
from ._library import refuse_copy
from ._pieces import Color

__all__ = [
    "Board",
    "Category",
    "Counts",
    "Material",
    "Move",
    "Outlook",
    "Probe",
    "Result",
    "Stats",
    "Table",
    "Verdict",
    "material",
    "named_pieces",
]

_RULES = {"practical": _abi.DRAW_RULE_PRACTICAL, "fide": _abi.DRAW_RULE_FIDE}
# The comma of a leap such as (1,4) parts nothing.
_COMMA = re.compile(r",(?![^(]*\))")


class Board(Protocol):
    """What is asked of a python-chess `Board`."""

    def shredder_fen(self) -> str: ...


class _Word(Enum):
    def __str__(self) -> str:
        return self.name.lower()


class Result(_Word):
    """The result of perfect play, for the side to move, without the move limit."""

    DRAW = 0
    WIN = 1
    LOSS = 2


class Category(_Word):
    """The result under the move limit, at the position's own halfmove clock.

    A `CURSED_WIN` and a `BLESSED_LOSS` would be a win and a loss, but the limit draws them.
    """

    DRAW = 0
    WIN = 1
    LOSS = 2
    CURSED_WIN = 3
    BLESSED_LOSS = 4


class Outlook(_Word):
    """How many of the quiet positions White wins with the move. `NEARLY_ALWAYS` is over 95%."""

    NEVER = 0
    SELDOM = 1
    SOMETIMES = 2
    MOSTLY = 3
    NEARLY_ALWAYS = 4
    ON_LIKE_COLORS = 5
    ON_UNLIKE_COLORS = 6


class Verdict(_Word):
    """Whether material can give mate: `DEAD` never, and `UNFORCEABLE` hardly ever by force."""

    SUFFICIENT = 0
    UNFORCEABLE = 1
    DEAD = 2


@dataclass(frozen=True, kw_only=True)
class Move:
    """A move, with what it is worth to its player. `plies` counts it, and is `None` in a draw."""

    uci: str
    san: str
    result: Result
    plies: int | None
    category: Category | None = field(default=None, compare=False)
    """`None` in a mating line, which knows no move limit."""

    def __str__(self) -> str:
        return self.uci


@dataclass(frozen=True, kw_only=True)
class Probe:
    """What a position is worth. `plies` is `None` in a draw, and `best` if no move is legal."""

    result: Result
    plies: int | None
    best: Move | None
    """A best move under the move limit."""
    category: Category


@dataclass(frozen=True, kw_only=True)
class Counts:
    """Counts over a part of a table's placements."""

    white_legal: int
    white_won: int
    black_legal: int
    black_lost: int


@dataclass(frozen=True, kw_only=True)
class Stats:
    """Counts over all placements. Lengths are in moves.

    `wins[n]` counts White's mates in `n` with White to move, and `losses[n]` with Black to move.
    """

    longest_mate: int | None
    longest_loss: int | None
    white_legal: int
    white_won: int
    black_legal: int
    black_lost: int
    checkmates: int
    stalemates: int
    wins: tuple[int, ...]
    losses: tuple[int, ...]
    like_colors: Counts | None = None
    """For two colour-bound pieces, such as bishops, the positions in which they share a colour."""
    unlike_colors: Counts | None = None
    white_lost: int = 0
    black_won: int = 0
    black_longest_mate: int | None = None
    quiet_legal: int = 0
    """The positions with White to move in which no man attacks one of the other side."""
    quiet_won: int = 0
    outlook: Outlook = Outlook.NEVER
    """Under the move limit. The counts and the lengths are without it."""
    outlook_without_limit: Outlook = Outlook.NEVER
    white_cursed: int = 0
    """The part of `white_won` that the move limit draws. The next four are such parts too."""
    black_blessed: int = 0
    black_cursed: int = 0
    white_blessed: int = 0
    quiet_cursed: int = 0


@dataclass(frozen=True, kw_only=True)
class Material:
    """A judgement of material. Short of a draw, a side that can mate with help wins on time."""

    verdict: Verdict
    draw: bool
    white_can_mate: bool
    black_can_mate: bool
    memory_needed_mb: int | None
    """If the verdict is only assumed, the `memory_mb` that its table needs."""
    assumed: bool = False
    """Whether a side that "can mate" is only not ruled out from it."""


class Table:
    """The distance to mate of an ending of up to five men.

    - `pieces`: names, such as `"archbishop"`, or Betza notation, such as `"BN"`, with `"vs"`
      before Black's; or an ending, such as `"KRKP"`. Notation that other programs read as another
      piece gives a warning.
    - `board`: the numbers of files and ranks.
    - `white_king`, `black_king`: how the kings move, if not as in chess.
    - `stalemate`: what it is worth to stalemate the other side.
    - `promotions`: what a pawn may become, such as `"Q N"`, if not as in chess.
    - `move_limit`: how many moves without a capture or a pawn move draw, or `None`. The first
      answer that can depend on it takes about as long as the table did; see `prepare`.
    - `threads`, `memory_mb`: what the work may use. Past the limit is a `MemoryError` at once.
    - `progress`: called on this thread with the length in moves of the mates being sought, and the
      share of the positions won so far. An exception from it, or Ctrl-C, cancels the work.

    It also answers after captures and promotions, and with the colours reversed.
    """

    def __init__(
        self,
        *pieces: str,
        board: tuple[int, int] = (8, 8),
        white_king: str | None = None,
        black_king: str | None = None,
        stalemate: Literal["draw", "win"] = "draw",
        promotions: str | None = None,
        move_limit: int | None = 50,
        threads: int = 1,
        memory_mb: int = 2048,
        progress: Callable[[int, float], object] | None = None,
    ) -> None:
        names = (c_char_p * len(pieces))(*(encode(piece, "a piece") for piece in pieces))
        if not isinstance(board, tuple | list) or len(board) != 2:
            raise TypeError(f"board must be the files and the ranks, as in (10, 8), not {board!r}")
        sides = [whole(side, "a side of the board") for side in board]
        rules = _rules(white_king, black_king, stalemate, promotions, move_limit)
        options = _options(threads, memory_mb, **rules)
        inputs = [names, len(pieces), *sides, options]
        self._handle = _make(_abi.Table, lib.table_new, inputs, progress)
        _warn_of_disputed(pieces)

    @classmethod
    def for_position(
        cls,
        fen: str | Board,
        legend: Mapping[str, str] | None = None,
        *,
        white_king: str | None = None,
        black_king: str | None = None,
        stalemate: Literal["draw", "win"] = "draw",
        promotions: str | None = None,
        move_limit: int | None = 50,
        threads: int = 1,
        memory_mb: int = 2048,
        progress: Callable[[int, float], object] | None = None,
    ) -> Table:
        """The table that holds a position. `legend` defines its fairy letters: `{"A": "BN"}`."""
        rules = _rules(white_king, black_king, stalemate, promotions, move_limit)
        inputs = [_fen(fen), _legend(legend), _options(threads, memory_mb, **rules)]
        table = cls.__new__(cls)
        table._handle = _make(_abi.Table, lib.table_for_position, inputs, progress)
        _warn_of_disputed((legend or {}).values())
        return table

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], *, move_limit: int | None = 50, memory_mb: int = 2048
    ) -> Table:
        """A table that was saved. A damaged file is an `InvalidTableError`."""
        table = cls.__new__(cls)
        name = encode(os.fspath(path), "a path")
        options = _options(1, memory_mb, move_limit=_move_limit(move_limit))
        table._handle = get(_abi.Table, lib.table_open, name, options)
        return table

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the table to a file, whole or not at all. It replaces a file of that name."""
        call(lib.table_save, self._handle, encode(os.fspath(path), "a path"))

    @property
    def board(self) -> tuple[int, int]:
        """The numbers of files and ranks."""
        files = c_uint32()
        ranks = c_uint32()
        call(lib.table_board, self._handle, files, ranks)
        return files.value, ranks.value

    @property
    def legend(self) -> dict[str, str]:
        """The letters that the pieces have in a FEN, with their Betza notation."""
        entries = _COMMA.split(get_text(lib.table_legend, self._handle))
        return dict(entry.split("=") for entry in entries if entry)

    @property
    def stats(self) -> Stats:
        """The totals and the histograms."""
        self._prepare(_abi.QUESTION_STATS)
        stats = get(_abi.Stats, lib.table_stats, self._handle)
        wins = self._histogram(Color.WHITE)
        losses = self._histogram(Color.BLACK)
        return Stats(
            longest_mate=stats.longest_mate if wins else None,
            longest_loss=stats.longest_loss if losses else None,
            white_legal=stats.white_legal,
            white_won=stats.white_won,
            black_legal=stats.black_legal,
            black_lost=stats.black_lost,
            checkmates=stats.checkmates,
            stalemates=stats.stalemates,
            wins=wins,
            losses=losses,
            like_colors=_counts(stats.like_colors),
            unlike_colors=_counts(stats.unlike_colors),
            white_lost=stats.white_lost,
            black_won=stats.black_won,
            black_longest_mate=stats.black_longest_mate if stats.black_won else None,
            quiet_legal=stats.quiet_legal,
            quiet_won=stats.quiet_won,
            outlook=Outlook(stats.outlook),
            outlook_without_limit=Outlook(stats.outlook_without_limit),
            white_cursed=stats.white_cursed,
            black_blessed=stats.black_blessed,
            black_cursed=stats.black_cursed,
            white_blessed=stats.white_blessed,
            quiet_cursed=stats.quiet_cursed,
        )

    def _histogram(self, turn: Color) -> tuple[int, ...]:
        return tuple(get_list(c_uint64, lib.table_histogram, self._handle, turn.value))

    def prepare(self, progress: Callable[[int, float], object] | None = None) -> None:
        """Works out now all that the move limit may call for, so that no later answer waits."""
        self._prepare(_abi.QUESTION_DTZ, progress=progress)

    def _prepare(
        self,
        question: int,
        fen: bytes | None = None,
        progress: Callable[[int, float], object] | None = None,
    ) -> None:
        inputs = [self._handle, question, fen]
        # Most questions need no work, and so no thread.
        if lib.table_prepare(*inputs, _STOP_AT_ONCE, None, None, None) != _abi.Status.OK:
            _make(c_uint64, lib.table_prepare, inputs, progress)

    def won_position(self, mate_in: int | None = None, *, seed: int | None = None) -> str:
        """The FEN of a random position that White, to move, wins; with `mate_in`, in so many moves.

        `stats.longest_mate` gives a longest one. If there is none, it is a `LookupError`.
        """
        moves = 0 if mate_in is None else whole(mate_in, "mate_in")
        seed = random.getrandbits(64) if seed is None else whole(seed, "seed", 0, 2**64 - 1)
        return get_text(lib.table_won_position, self._handle, moves, seed)

    def probe(self, fen: str | Board) -> Probe:
        """A position's value, and a best move."""
        text = _fen(fen)
        self._prepare(_abi.QUESTION_PROBE, text)
        found = get(_abi.Probe, lib.table_probe, self._handle, text)
        category = Category(found.category)
        best = _move(found.best, category) if found.best.text else None
        return Probe(result=Result(found.result), plies=_plies(found), best=best, category=category)

    def dtz(self, fen: str | Board) -> int | None:
        """The plies to the next capture, pawn move or mate, for either side.

        It is `None` if the position is drawn even at a halfmove clock of 0.
        """
        text = _fen(fen)
        self.prepare()
        plies = get(c_int32, lib.table_dtz, self._handle, text).value
        return None if plies < 0 else plies

    def moves(self, fen: str | Board) -> list[Move]:
        """The legal moves, best first under the move limit."""
        text = _fen(fen)
        self._prepare(_abi.QUESTION_MOVES, text)
        moves = get_list(_abi.TableMove, lib.table_moves, self._handle, text)
        categories = get_list(c_uint32, lib.table_categories, self._handle, text)
        return list(map(_move, moves, map(Category, categories)))

    def mating_line(self, fen: str | Board) -> list[Move]:
        """Perfect play to the mate, without the move limit; no moves in a draw."""
        line = get_list(_abi.TableMove, lib.table_mating_line, self._handle, _fen(fen))
        return list(map(_move, line))

    def play(self, fen: str | Board, move: Move | str) -> str:
        """The FEN after a move, which may be text in coordinate or algebraic form."""
        text = encode(move.uci if isinstance(move, Move) else move, "a move")
        return get_text(lib.table_play, self._handle, _fen(fen), text)

    def __reduce__(self) -> NoReturn:
        refuse_copy("a Table", "share it, or save it and open the file")

    def __repr__(self) -> str:
        files, ranks = self.board
        return f"<Table {get_text(lib.table_legend, self._handle)} on {files}x{ranks}>"


def material(
    fen: str | Board,
    legend: Mapping[str, str] | None = None,
    *,
    rule: Literal["practical", "fide"] = "practical",
    search: bool = False,
    threads: int = 1,
    memory_mb: int = 2048,
    progress: Callable[[int, float], object] | None = None,
) -> Material:
    """Judges any position. Dead material is a draw, and so is unforceable under `"practical"`.

    Fairy pieces may need their `Table`, which explains the other arguments. Where it is too large,
    material that is not dead counts as sufficient. With `search`, up to a second goes to the
    positions that can follow, which finds walls of pawns and forced captures.
    """
    number = _RULES.get(str(rule).lower())
    if number is None:
        raise ValueError(f"rule must be 'practical' or 'fide', not {rule!r}")
    inputs = [_fen(fen), _legend(legend), number, _options(threads, memory_mb)]
    found = _abi.Material()
    if search:
        found = _make(_abi.Material, lib.material_search, inputs, progress)
    # Most positions need no table, and so no thread.
    elif lib.material_judge(*inputs, _STOP_AT_ONCE, None, found, None) != _abi.Status.OK:
        found = _make(_abi.Material, lib.material_judge, inputs, progress)
    _warn_of_disputed((legend or {}).values())
    return Material(
        verdict=Verdict(found.verdict),
        draw=bool(found.draw),
        white_can_mate=bool(found.white_can_mate),
        black_can_mate=bool(found.black_can_mate),
        memory_needed_mb=found.memory_needed_mb or None,
        assumed=bool(found.assumed),
    )


def named_pieces() -> dict[str, str]:
    """The pieces that go by name, with their Betza notation."""
    return dict(line.split("=") for line in get_text(lib.named_pieces).splitlines())


def _warn_of_disputed(pieces: Iterable[str]) -> None:
    for piece in pieces:
        for note in get_text(lib.betza_notes, encode(piece, "a piece")).splitlines():
            warnings.warn(note, stacklevel=3)


def _counts(found: _abi.Counts) -> Counts | None:
    counts = Counts(
        white_legal=found.white_legal,
        white_won=found.white_won,
        black_legal=found.black_legal,
        black_lost=found.black_lost,
    )
    return counts if counts.black_legal else None


# A report is never the null `user_data`, so this always stops, with no Python code to interrupt.
_STOP_AT_ONCE = _abi.TableProgress(operator.is_not)

_Made = TypeVar("_Made")


def _make(
    result: type[_Made],
    function: Function,
    inputs: Iterable[object],
    progress: Callable[[int, float], object] | None,
) -> _Made:
    """Calls a function that may make a table."""
    with Job(result) as job:
        listener = job.listener(_abi.TableProgress, lambda report: (report.mate_in, report.won))
        job.start(function, *inputs, listener, None)
        return job.follow(progress)


def _options(threads: int, memory_mb: int, **rules: object) -> _abi.TableOptions:
    return _abi.TableOptions(
        threads=whole(threads, "threads"), memory_mb=whole(memory_mb, "memory_mb"), **rules
    )


def _rules(
    white_king: str | None,
    black_king: str | None,
    stalemate: str,
    promotions: str | None,
    move_limit: int | None,
) -> dict[str, object]:
    if stalemate not in ("draw", "win"):
        raise ValueError(f"stalemate must be 'draw' or 'win', not {stalemate!r}")
    texts = {"white_king": white_king, "black_king": black_king, "promotions": promotions}
    given = {name: encode(text, name) for name, text in texts.items() if text is not None}
    return {"stalemate_wins": stalemate == "win", "move_limit": _move_limit(move_limit), **given}


def _move_limit(moves: int | None) -> int:
    if moves is None:
        return _abi.NO_MOVE_LIMIT
    return whole(moves, "move_limit", most=_abi.NO_MOVE_LIMIT - 1)


def _fen(position: str | Board) -> bytes:
    if isinstance(position, str):
        return encode(position, "a FEN")
    if not hasattr(position, "shredder_fen"):
        raise TypeError(f"a FEN must be a str or a chess.Board, not {type(position).__name__}")
    # The boards of python-chess's variants have FENs that look like those of chess.
    variant = getattr(position, "uci_variant", "chess")
    if variant != "chess":
        raise ValueError(f"the board is one of {variant}, not of chess")
    # A plain FEN of Chess960 writes KQkq for rooks on any file.
    return encode(position.shredder_fen(), "a FEN")


def _legend(legend: Mapping[str, str] | None) -> bytes:
    if not isinstance(legend, Mapping | None):
        raise TypeError(f"legend must be a mapping, as in {{'A': 'BN'}}, not {legend!r}")
    entries = [
        encode(letter, "a letter") + b"=" + encode(piece, "a piece")
        for letter, piece in (legend or {}).items()
    ]
    if any(_COMMA.search(entry.decode()) for entry in entries):
        raise InvalidPieceError("no letter or piece has a comma in it, but for a leap as in (1,4)")
    return b",".join(entries)


def _plies(found: _abi.Probe | _abi.TableMove) -> int | None:
    return None if Result(found.result) is Result.DRAW else found.plies


def _move(found: _abi.TableMove, category: Category | None = None) -> Move:
    uci = found.text.decode()
    san = found.algebraic.decode()
    result = Result(found.result)
    return Move(uci=uci, san=san, result=result, plies=_plies(found), category=category)
