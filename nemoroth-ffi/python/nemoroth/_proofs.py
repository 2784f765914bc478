"""Checking proofs."""

from __future__ import annotations

from dataclasses import dataclass

from . import _abi
from ._abi import lib
from ._calls import encode, get
from ._game import Game
from ._pieces import Color
from ._records import Record


@dataclass(frozen=True, slots=True, kw_only=True)
class Proof:
    """What a proof that has passed the checker shows."""

    game: Game
    """Up to the position that is proved."""
    winner: Color
    mate_in: int
    """The winner's moves in the longest line. A faster win may exist."""
    lines: int
    positions: int
    """Those that the checker looked at."""


def check_proof(proof: str | Record) -> Proof:
    """Checks a proof, as PGN or as the text of a graph, against the rules alone.

    One that does not hold is an `InvalidProofError`, which says where it fails.
    """
    text = str(proof) if isinstance(proof, Record) else proof
    raw = _abi.Proof()
    game = get(_abi.Game, lib.proof_check, encode(text, "a proof"), raw)
    return Proof(
        game=Game._adopt(game),
        winner=Color(raw.winner),
        mate_in=raw.mate_in,
        lines=raw.lines,
        positions=raw.positions,
    )
