"""Turning the arguments of `nemoroth.endgame` into those of the library."""

from __future__ import annotations

import operator
import os
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, Protocol, TypeVar

from . import _abi
from ._abi import lib
from ._calls import Function, encode, get_text, whole
from ._errors import InvalidPieceError
from ._job import Job

# The comma of a leap such as (1,4) parts nothing.
COMMA = re.compile(r",(?![^(]*\))")

Pawn = Literal["chess", "shatranj", "makruk", "berolina"]


class Board(Protocol):
    """What is asked of a python-chess `Board`."""

    def shredder_fen(self) -> str: ...


def warn_of_disputed(pieces: Iterable[str]) -> None:
    for piece in pieces:
        for note in get_text(lib.betza_notes, encode(piece, "a piece")).splitlines():
            warnings.warn(note, stacklevel=3)


# A report is never the null `user_data`, so this always stops, with no Python code to interrupt.
STOP_AT_ONCE = _abi.TableProgress(operator.is_not)

_Made = TypeVar("_Made")


def make(
    result: type[_Made],
    function: Function,
    inputs: Iterable[object],
    progress: Callable[..., object] | None,
    fields: tuple[str, ...] = ("mate_in", "won"),
) -> _Made:
    """Calls a function that may make a table. `progress` is given these `fields` of each report."""
    with Job(result) as job:
        listener = job.listener(
            _abi.TableProgress, lambda report: tuple(getattr(report, field) for field in fields)
        )
        job.start(function, *inputs, listener, None)
        return job.follow(progress)


def table_options(threads: int, memory_mb: int, **rules: object) -> _abi.TableOptions:
    return _abi.TableOptions(
        threads=whole(threads, "threads"), memory_mb=whole(memory_mb, "memory_mb"), **rules
    )


def rule_fields(
    white_king: str | None,
    black_king: str | None,
    stalemate: str,
    promotions: str | None,
    move_limit: int | None,
) -> dict[str, object]:
    if stalemate not in ("draw", "win"):
        raise ValueError(f"stalemate must be 'draw' or 'win', not {stalemate!r}")
    texts = {"white_king": white_king, "black_king": black_king, "promotions": promotions}
    given = {name: encode(text, name) for name, text in texts.items() if text is not None}
    return {"stalemate_wins": stalemate == "win", "move_limit": limit_number(move_limit), **given}


def promotion_fields(
    pawn: str, promoting: str | None, zone: int, is_optional: bool
) -> dict[str, object]:
    return {
        "pawn": encode(pawn, "pawn"),
        "promoting": None if promoting is None else encode(promoting, "promoting"),
        "promotion_zone": whole(zone, "promotion_zone"),
        "optional_promotion": bool(is_optional),
    }


def limit_number(moves: int | None) -> int:
    if moves is None:
        return _abi.NO_MOVE_LIMIT
    return whole(moves, "move_limit", most=_abi.NO_MOVE_LIMIT - 1)


def fen_text(position: str | Board) -> bytes:
    if isinstance(position, str):
        return encode(position, "a FEN")
    if not hasattr(position, "shredder_fen"):
        raise TypeError(f"a FEN must be a str or a chess.Board, not {type(position).__name__}")
    # The boards of python-chess's variants have FENs that look like those of chess.
    variant = getattr(position, "uci_variant", "chess")
    if variant != "chess":
        raise ValueError(f"the board is one of {variant}, not of chess")
    # A plain FEN of Chess960 writes KQkq for rooks on any file.
    return encode(position.shredder_fen(), "a FEN")


def legend_text(legend: Mapping[str, str] | None) -> bytes:
    if not isinstance(legend, Mapping | None):
        raise TypeError(f"legend must be a mapping, as in {{'A': 'BN'}}, not {legend!r}")
    entries = [
        encode(letter, "a letter") + b"=" + encode(piece, "a piece")
        for letter, piece in (legend or {}).items()
    ]
    if any(COMMA.search(entry.decode()) for entry in entries):
        raise InvalidPieceError("no letter or piece has a comma in it, but for a leap as in (1,4)")
    return b",".join(entries)


def folder_name(folder: str | os.PathLike[str] | None) -> bytes | None:
    return None if folder is None else encode(os.fspath(folder), "a folder")
