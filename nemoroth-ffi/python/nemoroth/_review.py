"""Reviews of games."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from . import _abi
from ._abi import lib
from ._calls import get, get_text
from ._explanation import Explanation, Judgement, read_explanation
from ._moves import Move, read_move
from ._pieces import Color
from ._records import Record


@dataclass(frozen=True, slots=True, kw_only=True)
class Ply:
    """The verdict on a move, and on the position after it."""

    move: Move | None
    """`None` at the start."""
    white_chance: float
    winner: Color | None
    """The side that is proved to win."""
    mate_in: int | None
    """The most moves that it needs."""
    judgement: Judgement | None
    better: tuple[Move, ...]
    """The line to play in the move's place, if there is a judgement."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TurningPoint:
    """One of the mistakes that did most to decide a game."""

    ply: int
    """That item of the review's `plies` has the judgement and the better line."""
    color: Color
    """The side that made it."""
    refutation: tuple[Move, ...]
    """The moves that punish it, from the opponent's reply on."""
    reason: Explanation | None
    """`None` in a review that was saved in version 1 or 2."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    """What an engine makes of a game."""

    plies: tuple[Ply, ...]
    """Item N is the verdict after N plies."""
    lost_after: int | None
    """The ply from which one side is proved lost in every position to the end."""
    record: Record
    """A copy of the record, with the review written into it."""
    why: tuple[str, ...] = ()
    """Sentences on the piece that is doomed from `lost_after`, if one was found."""
    turning_points: tuple[TurningPoint, ...] = ()
    """In the order of play; at most three of each side."""

    @staticmethod
    def from_notes(record: Record) -> Review | None:
        """The review that is written in a record, if every position of its main line has a note.

        Chances are as exact as the notes, and a better line is only its first move.
        """
        try:
            return read_review(get(_abi.Review, lib.review_from_notes, record._handle))
        except LookupError:
            return None


def _read_ply(move: Move | None, raw: _abi.Ply) -> Ply:
    proved = raw.winner != _abi.COLOR_NONE
    return Ply(
        move=move,
        white_chance=raw.white_chance,
        winner=Color(raw.winner) if proved else None,
        mate_in=raw.mate_in if proved else None,
        judgement=Judgement(raw.judgement) if raw.judgement else None,
        better=tuple(map(read_move, raw.better[: raw.better_count])),
    )


def _read_reason(handle: _abi.Review, index: int) -> Explanation | None:
    try:
        return read_explanation(get(_abi.Explanation, lib.review_reason, handle, index))
    except LookupError:
        return None


def _read_turning_points(handle: _abi.Review) -> Iterator[TurningPoint]:
    for index in count():
        try:
            raw = get(_abi.TurningPoint, lib.review_turning_point, handle, index)
        except LookupError:
            return
        yield TurningPoint(
            ply=raw.ply,
            color=Color(raw.color),
            refutation=tuple(map(read_move, raw.refutation[: raw.refutation_count])),
            reason=_read_reason(handle, index),
        )


def read_review(handle: _abi.Review) -> Review:
    record = Record._adopt(get(_abi.Record, lib.review_record, handle))
    moves = (None, *record.game().move_stack)
    raw = [get(_abi.Ply, lib.review_ply, handle, number) for number in range(len(moves))]
    return Review(
        plies=tuple(map(_read_ply, moves, raw)),
        lost_after=next((number for number, ply in enumerate(raw) if ply.decisive), None),
        record=record,
        why=tuple(get_text(lib.review_why, handle).splitlines()),
        turning_points=tuple(_read_turning_points(handle)),
    )
