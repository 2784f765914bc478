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

from collections.abc import Callable, Mapping
from typing import Literal

from . import _abi
from ._abi import lib
from ._calls import get_text
from ._endgame_calls import (
    STOP_AT_ONCE,
    Board,
    fen_text,
    legend_text,
    make,
    table_options,
    warn_of_disputed,
)
from ._endgame_values import (
    Category,
    Counts,
    Material,
    Move,
    Outlook,
    Probe,
    Result,
    Stats,
    Verdict,
)
from ._table import Table
from ._tablebase import Tablebase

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
    "Tablebase",
    "Verdict",
    "material",
    "named_pieces",
]

_RULES = {"practical": _abi.DRAW_RULE_PRACTICAL, "fide": _abi.DRAW_RULE_FIDE}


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
    inputs = [fen_text(fen), legend_text(legend), number, table_options(threads, memory_mb)]
    found = _abi.Material()
    if search:
        found = make(_abi.Material, lib.material_search, inputs, progress)
    # Most positions need no table, and so no thread.
    elif lib.material_judge(*inputs, STOP_AT_ONCE, None, found, None) != _abi.Status.OK:
        found = make(_abi.Material, lib.material_judge, inputs, progress)
    warn_of_disputed((legend or {}).values())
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
