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

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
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
    "survey",
    "svg",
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


def svg(fen: str | Board, legend: Mapping[str, str] | None = None, *, flipped: bool = False) -> str:
    """A position as an SVG picture. `legend` defines its fairy letters, as a table's does."""
    return get_text(lib.endgame_svg, fen_text(fen), legend_text(legend), bool(flipped))


def survey(
    boards: Iterable[tuple[int, int]] = ((8, 8), (10, 10), (12, 12)),
    *,
    move_limit: int | None = 50,
    threads: int = 1,
) -> Iterator[tuple[tuple[str, ...], tuple[int, int], Stats]]:
    """Every named piece, then every pair of the minor ones, against a bare king on each board.

    It yields the pieces' names, the board and the totals as each table is made. All take minutes.
    """
    boards = list(boards)
    for ending in get_text(lib.survey_endings).splitlines():
        for board in boards:
            with warnings.catch_warnings():
                # The names are not the caller's, so a remark on one would only puzzle.
                warnings.simplefilter("ignore")
                table = Table(*ending.split(), board=board, move_limit=move_limit, threads=threads)
            yield tuple(ending.split()), board, table.stats
