"""Arrows and marked squares in a record's comments."""

from __future__ import annotations

from dataclasses import dataclass

from . import _abi
from ._pieces import Square, as_square

_COLORS = {
    "green": _abi.ARROW_COLOR_GREEN,
    "red": _abi.ARROW_COLOR_RED,
    "yellow": _abi.ARROW_COLOR_YELLOW,
    "blue": _abi.ARROW_COLOR_BLUE,
}
_COLOR_NAMES = {number: name for name, number in _COLORS.items()}


@dataclass(frozen=True, slots=True, init=False)
class Arrow:
    """An arrow on the board, or a marked square if its ends are the same.

    >>> Arrow("e1", "d3", color="red")
    Arrow(tail=Square.E1, head=Square.D3, color='red')
    """

    tail: Square
    head: Square
    color: str
    """`green`, `red`, `yellow` or `blue`."""

    def __init__(self, tail: int | str, head: int | str, *, color: str = "green") -> None:
        if color not in _COLORS:
            raise ValueError(f"an arrow's colour is one of {', '.join(_COLORS)}, not {color!r}")
        object.__setattr__(self, "tail", as_square(tail))
        object.__setattr__(self, "head", as_square(head))
        object.__setattr__(self, "color", color)


def read_arrow(raw: _abi.Arrow) -> Arrow:
    return Arrow(raw.tail, raw.head, color=_COLOR_NAMES[raw.color])


def write_arrow(given: Arrow | tuple[int | str, int | str]) -> _abi.Arrow:
    arrow = given if isinstance(given, Arrow) else Arrow(*given)
    return _abi.Arrow(arrow.tail, arrow.head, _COLORS[arrow.color])
