"""One object for every ending."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from ctypes import c_uint64
from typing import Literal, NoReturn, TypeVar

from . import _abi
from ._abi import lib
from ._calls import Function, get
from ._endgame_calls import (
    STOP_AT_ONCE,
    Board,
    Pawn,
    fen_text,
    folder_name,
    legend_text,
    make,
    promotion_fields,
    rule_fields,
    table_options,
    warn_of_disputed,
)
from ._endgame_values import Move, Probe
from ._library import refuse_copy
from ._table import Table

_Made = TypeVar("_Made")


class Tablebase:
    """Probes any position of up to five men. It makes what is missing, and keeps it in `folder`.

    Without a folder, nothing is left on disk. `legend` defines fairy letters, as in `{"A": "BN"}`,
    `progress` is called with the share of the work that is done, and `Table` explains the rest.
    What was finished before Ctrl-C stays in the folder.
    Threads may share a tablebase, and processes may share a folder. A file there that is damaged or
    cannot be written is an `InvalidTableError`.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str] | None = None,
        legend: Mapping[str, str] | None = None,
        *,
        white_king: str | None = None,
        black_king: str | None = None,
        stalemate: Literal["draw", "win"] = "draw",
        promotions: str | None = None,
        pawn: Pawn = "chess",
        promoting: str | None = None,
        promotion_zone: int = 1,
        optional_promotion: bool = False,
        move_limit: int | None = 50,
        threads: int = 1,
        memory_mb: int = 2048,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        rules = rule_fields(white_king, black_king, stalemate, promotions, move_limit)
        rules |= promotion_fields(pawn, promoting, promotion_zone, optional_promotion)
        inputs = [
            folder_name(folder),
            legend_text(legend),
            table_options(threads, memory_mb, **rules),
        ]
        self._handle = get(_abi.Tablebase, lib.tablebase_open, *inputs)
        self._folder = folder
        self._progress = progress
        warn_of_disputed((legend or {}).values())

    def table(self, fen: str | Board) -> Table:
        """A table that holds a position. It may be that of a larger ending."""
        table = Table.__new__(Table)
        table._handle = self._work(_abi.Table, lib.tablebase_table, self._handle, fen_text(fen))
        return table

    def probe(self, fen: str | Board) -> Probe:
        """A position's value, and a best move."""
        return self.table(fen).probe(fen)

    def moves(self, fen: str | Board) -> list[Move]:
        """The legal moves, best first under the move limit."""
        return self._prepared(_abi.QUESTION_MOVES, fen).moves(fen)

    def dtz(self, fen: str | Board) -> int | None:
        """As `Table.dtz`."""
        return self._prepared(_abi.QUESTION_DTZ_OF, fen).dtz(fen)

    def _prepared(self, question: int, fen: str | Board) -> Table:
        table = self.table(fen)
        self._work(c_uint64, lib.table_prepare, table._handle, question, fen_text(fen))
        return table

    def _work(self, kind: type[_Made], function: Function, *inputs: object) -> _Made:
        result = kind()
        # Most positions need no work, and so no thread.
        if function(*inputs, STOP_AT_ONCE, None, result, None) == _abi.Status.OK:
            return result
        return make(kind, function, inputs, self._progress, ("done",))

    def __reduce__(self) -> NoReturn:
        refuse_copy("a Tablebase", "share it, or open its folder again")

    def __repr__(self) -> str:
        return f"<Tablebase in {self._folder or 'memory'}>"
