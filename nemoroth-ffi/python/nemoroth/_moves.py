"""Moves, and what they do."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from . import _abi
from ._abi import lib
from ._calls import get_text
from ._pieces import Piece, PieceKind, Square, read_piece, read_square


@dataclass(frozen=True, slots=True)
class Move:
    """A move or a scream, as a `Game` gives it. `str` is its coordinate form, such as `e1d3`."""

    from_square: Square
    to_square: Square
    """For a scream, the Go Away's own square."""
    kind: PieceKind
    _text: str
    _number: int = field(default=_abi.NO_MOVE, compare=False)

    @property
    def is_scream(self) -> bool:
        """Whether a Go Away screams instead of moving."""
        return self.from_square == self.to_square

    def uci(self) -> str:
        """The coordinate form, as from `str`."""
        return self._text

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __reduce__(self) -> tuple[object, ...]:
        # The library's number for a move may change between releases, so it is not stored.
        return Move, (self.from_square, self.to_square, self.kind, self._text)


class _Moves(dict[int, Move]):
    """Each move is made once, so that listing moves costs one look-up apiece."""

    def __missing__(self, number: int) -> Move:
        squares = Square(lib.move_from(number)), Square(lib.move_to(number))
        kind = PieceKind(lib.move_kind(number))
        text = get_text(lib.move_text, number)
        return self.setdefault(number, Move(*squares, kind, text, number))


read_move = _Moves().__getitem__


class EffectKind(Enum):
    """What an effect is."""

    MOVED = 0
    SCREAMED = 1
    PUSHED = 2
    PUSHED_OFF = 3
    ENGULFED = 4
    DESTROYED = 5
    MUMMY_LEFT = 6
    MUMMIES_MERGED = 7
    PROMOTED = 8
    DISSOLVED = 9
    PETRIFIED = 10
    ICHOR_LAID = 11
    ICHOR_DRIED = 12


@dataclass(frozen=True, slots=True)
class Effect:
    """One thing that a turn does. `str` says it in words."""

    kind: EffectKind
    piece: Piece | None
    """The piece as it was just before; `None` for ichor."""
    square: Square
    to_square: Square | None
    """Where a moved or pushed piece goes."""
    _words: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._words


def read_effect(raw: _abi.Effect, words: str) -> Effect:
    piece = None if raw.piece.kind == _abi.KIND_NONE else read_piece(raw.piece)
    return Effect(EffectKind(raw.kind), piece, Square(raw.piece.square), read_square(raw.to), words)
