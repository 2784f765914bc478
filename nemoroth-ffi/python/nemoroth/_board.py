"""What a game's current position holds and looks like."""

from ctypes import c_size_t, c_uint32, c_uint64
from typing import Any, TypeVar, overload

from . import _abi
from ._abi import lib
from ._arrays import MASK_SHAPE, PLANE_SHAPE, filled
from ._calls import Function, check, get, get_list, get_text
from ._pieces import (
    Color,
    Compelled,
    Piece,
    Square,
    as_square,
    read_compelled,
    read_piece,
    read_placed,
    write_color,
)

Array = TypeVar("Array")
_PieceBuffer = _abi.Piece * _abi.MAX_PIECES


class Board:
    """The part of `Game` that only looks. A square is a `Square`, its number or its name."""

    __slots__ = ("_handle",)
    _handle: _abi.Game

    def _state(self) -> _abi.State:
        return get(_abi.State, lib.game_state, self._handle)

    @property
    def turn(self) -> Color:
        """The side to move."""
        return Color(self._state().turn)

    @property
    def move_number(self) -> int:
        """The move number, which rises after Black's turn."""
        return int(self._state().move_number)

    def ply(self) -> int:
        """The plies since the first move of the game, by the move number; 0 at the start."""
        state = self._state()
        return int(2 * (state.move_number - 1) + state.turn)

    @property
    def rules(self) -> str:
        """The rule options as a FEN names them, or "standard"."""
        return get_text(lib.rules_text, self._state().rules)

    @property
    def strict_flight(self) -> bool:
        """Whether a move in a Ghast's range must end further from it."""
        return bool(self._state().rules & _abi.RULES_STRICT_FLIGHT)

    def fen(self) -> str:
        """The position as a FEN, with its rule options."""
        return get_text(lib.game_fen, self._handle)

    def pieces(self) -> list[tuple[Square, Piece]]:
        """Every piece with its square, from a1 to h8."""
        buffer = _PieceBuffer()
        count = c_size_t()
        check(lib.game_pieces(self._handle, buffer, _abi.MAX_PIECES, count))
        return list(map(read_placed, memoryview(buffer).cast("B").cast("I")[: count.value]))

    def pieces_at(self, square: int | str) -> list[Piece]:
        """Everything on a square; screams can crowd it with several pieces."""
        pieces = get_list(_abi.Piece, lib.game_occupants, self._handle, as_square(square))
        return [read_piece(raw) for raw in pieces]

    def ichor_at(self, square: int | str) -> int:
        """How many more turns the ichor on a square bars it, or 0."""
        return get(c_uint32, lib.game_ichor, self._handle, as_square(square)).value

    def ichor(self) -> dict[Square, int]:
        """The count of every square that has ichor."""
        return {square: count for square in Square if (count := self.ichor_at(square))}

    def gaze(self, color: Color) -> set[Square]:
        """The squares in the gaze of a side's Basilisk."""
        return self._squares(lib.game_gaze, color)

    def range(self, color: Color) -> set[Square]:
        """The squares in the range of a side's Ghast."""
        return self._squares(lib.game_range, color)

    def _squares(self, function: Function, color: Color) -> set[Square]:
        bits = get(c_uint64, function, self._handle, write_color(color)).value
        return {square for square in Square if bits >> square & 1}

    def compelled(self, color: Color | None = None) -> list[Compelled]:
        """The compelled pieces of a side, by default the side to move."""
        side = write_color(self.turn if color is None else color)
        pieces = get_list(_abi.Compelled, lib.game_compelled, self._handle, side)
        words = get_text(lib.game_compelled_text, self._handle, side).splitlines()
        return list(map(read_compelled, pieces, words))

    def key(self) -> int:
        """A 64-bit hash of the position with its rules. It may change between releases."""
        return get(c_uint64, lib.game_key, self._handle).value

    def occurrences(self) -> int:
        """How often the game has had this position, this time included: 1 or 2."""
        return get(c_uint32, lib.game_occurrences, self._handle).value

    @overload
    def planes(self, out: None = None, *, viewer: Color | None = None) -> memoryview: ...
    @overload
    def planes(self, out: Array, *, viewer: Color | None = None) -> Array: ...
    def planes(self, out: Any = None, *, viewer: Color | None = None) -> Any:
        """The position as 32 x 8 x 8 bytes, in `out` or a new array.

        It is seen by `viewer`, which by default is the side to move.
        """
        if viewer is None:
            return filled(out, PLANE_SHAPE, lib.game_planes, self._handle)
        return filled(out, PLANE_SHAPE, lib.game_planes_for, self._handle, write_color(viewer))

    @overload
    def legal_mask(self, out: None = None) -> memoryview: ...
    @overload
    def legal_mask(self, out: Array) -> Array: ...
    def legal_mask(self, out: Any = None) -> Any:
        """4,224 bytes with a 1 at the index of each legal move, in `out` or a new array."""
        return filled(out, MASK_SHAPE, lib.game_legal_mask, self._handle)

    def svg(self, *, orientation: Color = Color.WHITE) -> str:
        """A picture of the position and its last move, with `orientation` at the bottom."""
        return get_text(lib.game_diagram, self._handle, _abi.DIAGRAM_SVG, write_color(orientation))

    def text(self, *, orientation: Color = Color.WHITE, ansi: bool = False) -> str:
        """A diagram in text, with a terminal's colours if `ansi` is set."""
        form = _abi.DIAGRAM_ANSI if ansi else _abi.DIAGRAM_TEXT
        return get_text(lib.game_diagram, self._handle, form, write_color(orientation)).rstrip("\n")

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()
