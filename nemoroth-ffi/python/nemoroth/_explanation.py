"""The reason for a move."""

from __future__ import annotations

from ctypes import c_uint32
from dataclasses import dataclass
from enum import Enum

from . import _abi
from ._abi import lib
from ._analysis import Score, read_score
from ._arrows import Arrow, read_arrow
from ._calls import get, get_list, get_text
from ._moves import Move, read_move
from ._pieces import Piece, Square, read_piece, read_square, read_squares


class Judgement(Enum):
    """How much of its player's chance a move gave away: at least 10, 20 or 30 points."""

    INACCURACY = 1
    MISTAKE = 2
    BLUNDER = 3

    def __str__(self) -> str:
        return self.name.lower()


class FactKind(Enum):
    """What a fact says."""

    TRAPPED = 0
    STALEMATED = 1
    ENGULFED = 2
    DESTROYED = 3
    PETRIFIED = 4
    PUSHED_OFF = 5
    DISSOLVED = 6
    PROMOTED = 7
    GHAST_PUSHED = 8
    FRIGHTENS = 9
    FLIGHT_TAKEN = 10
    STOPPED = 11
    ONLY_MOVE = 12

    def __str__(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact:
    """What the rules make true after `ply` moves of a line, and then a pass and any `threat`."""

    kind: FactKind
    on_alternative: bool
    """Whether that line is the explanation's `alternative`, and not its `line`."""
    ply: int
    threat: tuple[Move, ...]
    piece: Piece | None
    square: Square | None
    squares: tuple[Square, ...]
    """Other squares, as the kind has them."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """A move explained. `str` gives it in words. Scores are the mover's."""

    line: tuple[Move, ...]
    """The move, and what follows it up to the point."""
    score: Score
    best: Move
    best_score: Score
    judgement: Judgement | None
    alternative: tuple[Move, ...]
    """The best of the other moves, and what follows it up to the point."""
    facts: tuple[Fact, ...]
    """Empty where there is no plain reason."""
    sentences: tuple[str, ...]
    line_arrows: tuple[tuple[Arrow, ...], ...]
    """Item N is what to draw after N moves of `line`."""
    alternative_arrows: tuple[tuple[Arrow, ...], ...]

    def __str__(self) -> str:
        return "\n".join(self.sentences)


def _read_fact(raw: _abi.Fact) -> Fact:
    square = read_square(raw.piece.square)
    return Fact(
        kind=FactKind(raw.kind),
        on_alternative=raw.branch == _abi.BRANCH_ALTERNATIVE,
        ply=raw.ply,
        threat=tuple(map(read_move, raw.threat[: raw.threat_count])),
        piece=None if square is None else read_piece(raw.piece),
        square=square,
        squares=read_squares(raw.squares),
    )


def read_explanation(handle: _abi.Explanation) -> Explanation:
    def moves(branch: int) -> tuple[Move, ...]:
        return tuple(map(read_move, get_list(c_uint32, lib.explanation_moves, handle, branch)))

    def arrows(branch: int) -> tuple[tuple[Arrow, ...], ...]:
        plies = range(len(moves(branch)) + 1)
        raw = (get_list(_abi.Arrow, lib.explanation_arrows, handle, branch, ply) for ply in plies)
        return tuple(tuple(map(read_arrow, drawn)) for drawn in raw)

    appraisal = get(_abi.Appraisal, lib.explanation_appraisal, handle)
    indices = range(appraisal.fact_count)
    return Explanation(
        line=moves(_abi.BRANCH_LINE),
        score=read_score(get(_abi.Score, lib.explanation_score, handle)),
        best=read_move(appraisal.best),
        best_score=read_score(get(_abi.Score, lib.explanation_best_score, handle)),
        judgement=Judgement(appraisal.judgement) if appraisal.judgement else None,
        alternative=moves(_abi.BRANCH_ALTERNATIVE),
        facts=tuple(_read_fact(get(_abi.Fact, lib.explanation_fact, handle, i)) for i in indices),
        sentences=tuple(get_text(lib.explanation_text, handle).splitlines()),
        line_arrows=arrows(_abi.BRANCH_LINE),
        alternative_arrows=arrows(_abi.BRANCH_ALTERNATIVE),
    )
