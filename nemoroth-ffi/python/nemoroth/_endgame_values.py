"""What mate tables and judgements of material answer with."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from ._pieces import Color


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
    ON_DARK_SQUARES = 7
    ON_LIGHT_SQUARES = 8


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
    dark_squares: Counts | None = None
    """For one colour-bound piece whose colour can matter, as on 9x9, with it on a1's colour."""
    light_squares: Counts | None = None
    black_outlook: Outlook | None = None
    """As `outlook`, for Black. A file of version 1 may lack it."""
    winner: Color | None = None
    """The side that wins in general, under the move limit."""
    winner_text: str = ""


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
