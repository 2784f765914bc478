"""The rules of Nemoroth, and an engine that plays it.

>>> import nemoroth
>>> game = nemoroth.Game()
>>> game.push("Bd3")
<Move e1d3>
>>> nemoroth.Engine().analyse(game, depth=4).best in game.legal_moves
True
"""

from . import _abi, endgame, learning
from ._analysis import Analysis, Line, Score
from ._arrows import Arrow
from ._engine import Engine
from ._errors import (
    AmbiguousMoveError,
    CancelledError,
    EngineBusyError,
    IllegalMoveError,
    InvalidBookError,
    InvalidMoveError,
    InvalidNetworkError,
    InvalidPieceError,
    InvalidPositionError,
    InvalidProofError,
    InvalidRecordError,
    InvalidTableError,
    MoveError,
    NemorothError,
    Reason,
    RecordWarning,
)
from ._explanation import Explanation, Fact, FactKind, Judgement
from ._files import save_file
from ._game import Ending, Game, Outcome
from ._moves import Effect, EffectKind, Move
from ._nodes import Node
from ._pieces import Color, Compelled, Piece, PieceKind, Square
from ._proofs import Proof, check_proof
from ._records import Record, Records, Tags
from ._review import Ply, Review, TurningPoint
from ._rules import RuleOption, rule_options
from ._search import Search
from ._settings import Clock, Options
from ._solver import Fate, Solution, Solver, Why

__version__: str = _abi.lib.version().decode()

WHITE = Color.WHITE
BLACK = Color.BLACK

__all__ = [
    "BLACK",
    "WHITE",
    "AmbiguousMoveError",
    "Analysis",
    "Arrow",
    "CancelledError",
    "Clock",
    "Color",
    "Compelled",
    "Effect",
    "EffectKind",
    "Ending",
    "Engine",
    "EngineBusyError",
    "Explanation",
    "Fact",
    "FactKind",
    "Fate",
    "Game",
    "IllegalMoveError",
    "InvalidBookError",
    "InvalidMoveError",
    "InvalidNetworkError",
    "InvalidPieceError",
    "InvalidPositionError",
    "InvalidProofError",
    "InvalidRecordError",
    "InvalidTableError",
    "Judgement",
    "Line",
    "Move",
    "MoveError",
    "NemorothError",
    "Node",
    "Options",
    "Outcome",
    "Piece",
    "PieceKind",
    "Ply",
    "Proof",
    "Reason",
    "Record",
    "RecordWarning",
    "Records",
    "Review",
    "RuleOption",
    "Score",
    "Search",
    "Solution",
    "Solver",
    "Square",
    "Tags",
    "TurningPoint",
    "Why",
    "check_proof",
    "endgame",
    "learning",
    "rule_options",
    "save_file",
]

# Tracebacks and pickles then hold the public names, which outlast the private modules.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
