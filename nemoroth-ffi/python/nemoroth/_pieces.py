"""Colours, squares and pieces."""

from __future__ import annotations

from ctypes import c_uint32
from dataclasses import dataclass, field
from enum import Enum, EnumMeta, IntEnum
from typing import Any, NoReturn

from . import _abi


def _no_color(value: object) -> TypeError:
    advice = "; the other side is color.opponent" if isinstance(value, bool) else ""
    return TypeError(f"a colour is nemoroth.WHITE or nemoroth.BLACK, not {value!r}{advice}")


class _ColorType(EnumMeta):
    def __call__(cls, value: Any, *more: Any, **options: Any) -> Any:
        # `True` equals 1, which is Black here but White in python-chess.
        if isinstance(value, bool):
            raise _no_color(value)
        return super().__call__(value, *more, **options)


class Color(Enum, metaclass=_ColorType):
    """A side. It is no `bool`: compare it with `is`, and get the other side from `opponent`."""

    WHITE = 0
    BLACK = 1

    @property
    def opponent(self) -> Color:
        """The other side."""
        return Color(1 - self.value)

    def __bool__(self) -> NoReturn:
        """Refuses, since the test means "is White" in python-chess and "is not None" elsewhere."""
        advice = "write `is nemoroth.WHITE`, `is not None` or `.opponent`"
        raise TypeError(f"a colour is neither true nor false; {advice}")

    def __str__(self) -> str:
        return self.name.title()


class Square(IntEnum):
    """A square: `Square.E1`, `Square("e1")` and `Square(4)` are the same."""

    A1, B1, C1, D1, E1, F1, G1, H1 = range(0, 8)
    A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
    A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
    A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
    A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
    A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
    A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
    A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)

    @classmethod
    def _missing_(cls, value: object) -> Square | None:
        return cls.__members__.get(value.upper()) if isinstance(value, str) else None

    @property
    def file(self) -> int:
        """From 0 for the a-file to 7."""
        return self % 8

    @property
    def rank(self) -> int:
        """From 0 for the first rank to 7."""
        return self // 8

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Square.{self.name}"


class PieceKind(Enum):
    """A kind of piece."""

    BASILISK = 0
    GHAST = 1
    LEAF_PILE = 2
    GO_AWAY = 3
    FIEND = 4
    HUMAN = 5
    ZOMBIE = 6
    MUMMY = 7

    @property
    def letter(self) -> str:
        """Its capital letter in a FEN or a move."""
        return "BGLAWHZM"[self.value]

    def __str__(self) -> str:
        return self.name.replace("_", " ").title()


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece; a Mummy has no colour. `str` gives its FEN token, such as `pH`."""

    kind: PieceKind
    color: Color | None = None
    is_statue: bool = field(default=False, kw_only=True)
    is_digesting: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.color is not None and not isinstance(self.color, Color):
            raise _no_color(self.color)
        if (self.color is None) != (self.kind is PieceKind.MUMMY):
            raise ValueError("a Mummy has no colour, and every other piece has one")

    @property
    def is_live(self) -> bool:
        """Whether it is neither a statue nor a Mummy."""
        return not self.is_statue and self.kind is not PieceKind.MUMMY

    def __str__(self) -> str:
        letter = self.kind.letter.lower() if self.color is Color.BLACK else self.kind.letter
        return "p" * self.is_statue + "d" * self.is_digesting + letter

    def __repr__(self) -> str:
        return f"<Piece {self}>"


@dataclass(frozen=True, slots=True)
class Compelled:
    """A compelled piece, and what compels it. `str` says so in words."""

    piece: Piece
    square: Square
    on_ichor: bool
    crowded: bool
    ghast: Square | None
    """The square of the enemy Ghast that frightens it."""
    _words: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._words


def write_color(color: Color) -> int:
    if not isinstance(color, Color):
        raise _no_color(color)
    return color.value


def as_square(square: int | str) -> Square:
    return Square(square)  # type: ignore[arg-type]


def read_square(number: int) -> Square | None:
    return None if number == _abi.NO_SQUARE else Square(number)


def read_squares(bits: int) -> tuple[Square, ...]:
    return tuple(Square(index) for index in range(64) if bits >> index & 1)


def read_piece(raw: _abi.Piece) -> Piece:
    return Piece(
        PieceKind(raw.kind),
        None if raw.color == _abi.COLOR_NONE else Color(raw.color),
        is_statue=raw.state == _abi.STATE_STATUE,
        is_digesting=raw.state == _abi.STATE_DIGESTING,
    )


class _Placed(dict[int, tuple[Square, Piece]]):
    """Each piece on each square is made once, from the four bytes of its struct as one number."""

    def __missing__(self, number: int) -> tuple[Square, Piece]:
        raw = _abi.Piece.from_buffer_copy(c_uint32(number))
        return self.setdefault(number, (Square(raw.square), read_piece(raw)))


read_placed = _Placed().__getitem__


def write_piece(square: int | str, piece: Piece) -> _abi.Piece:
    color = _abi.COLOR_NONE if piece.color is None else piece.color.value
    state = piece.is_statue * _abi.STATE_STATUE | piece.is_digesting * _abi.STATE_DIGESTING
    return _abi.Piece(as_square(square), piece.kind.value, color, state)


def read_compelled(raw: _abi.Compelled, words: str) -> Compelled:
    piece = read_piece(raw.piece)
    square = Square(raw.piece.square)
    ghast = read_square(raw.ghast)
    return Compelled(piece, square, bool(raw.on_ichor), bool(raw.crowded), ghast, words)
