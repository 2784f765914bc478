"""What a search found."""

from __future__ import annotations

from ctypes import c_uint32
from dataclasses import dataclass
from functools import total_ordering

from . import _abi
from ._abi import lib
from ._calls import get, get_list
from ._moves import Move, read_move


@total_ordering
@dataclass(frozen=True, slots=True)
class Score:
    """How well the side to move stands. One of the fields is set; a better score is greater.

    >>> Score(mate=-3) < Score(cp=-900) < Score(mate=5) < Score(mate=2)
    True
    """

    cp: int | None = None
    """An estimate, in hundredths."""
    mate: int | None = None
    """A forced win within so many moves, or a forced loss if negative."""

    def _rank(self) -> tuple[int, int]:
        if self.mate is None:
            return 0, self.cp or 0
        return (1 if self.mate > 0 else -1), -self.mate

    def __lt__(self, other: Score) -> bool:
        return self._rank() < other._rank() if isinstance(other, Score) else NotImplemented

    def __neg__(self) -> Score:
        """The score from the other side."""
        return Score(self.cp and -self.cp, self.mate and -self.mate)

    def __str__(self) -> str:
        return f"{(self.cp or 0) / 100:+.2f}" if self.mate is None else f"#{self.mate}"


@dataclass(frozen=True, slots=True)
class Line:
    """A sequence of best play, and its score."""

    score: Score
    pv: tuple[Move, ...]
    winning_chance: float
    """The mover's chance, from 0 to 1, of winning against an equal opponent."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis:
    """A search's result, or its state after one depth."""

    best: Move | None
    """`None` only if the game is over. Below level 10 it need not start the first line."""
    lines: tuple[Line, ...]
    """The best lines, best first."""
    depth: int
    """The last depth searched in full, in plies."""
    selective_depth: int
    nodes: int
    elapsed: float
    """In seconds."""

    @property
    def score(self) -> Score | None:
        """The score of the best line, or `None` if the game is over."""
        return self.lines[0].score if self.lines else None

    @property
    def winning_chance(self) -> float | None:
        """The mover's chance of winning in the best line, or `None` if the game is over."""
        return self.lines[0].winning_chance if self.lines else None

    @property
    def pv(self) -> tuple[Move, ...]:
        """The moves of the best line."""
        return self.lines[0].pv if self.lines else ()

    @property
    def nodes_per_second(self) -> int:
        """The speed of the search."""
        return round(self.nodes / self.elapsed) if self.elapsed else 0


def read_score(raw: _abi.Score) -> Score:
    return Score(mate=raw.mate) if raw.mate else Score(cp=raw.centipawns)


def _read_line(handle: _abi.Analysis, index: int) -> Line:
    raw = get(_abi.Score, lib.analysis_score, handle, index)
    moves = tuple(map(read_move, get_list(c_uint32, lib.analysis_pv, handle, index)))
    return Line(read_score(raw), moves, raw.winning_chance)


def read_analysis(handle: _abi.Analysis) -> Analysis:
    summary = get(_abi.Summary, lib.analysis_summary, handle)
    return Analysis(
        best=None if summary.best == _abi.NO_MOVE else read_move(summary.best),
        lines=tuple(_read_line(handle, index) for index in range(summary.line_count)),
        depth=summary.depth,
        selective_depth=summary.selective_depth,
        nodes=summary.nodes,
        elapsed=summary.elapsed_us / 1e6,
    )
