"""The exceptions."""

from enum import Enum


class Reason(Enum):
    """The rule that an illegal move breaks."""

    GAME_OVER = 1
    NO_PIECE = 2
    NONE_REACHES = 3
    OPPONENTS_PIECE = 4
    IMMOBILE = 5
    OUT_OF_REACH = 6
    OCCUPIED = 7
    INEDIBLE = 8
    ICHOR = 9
    APPROACHES_GHAST = 10
    KEEPS_DISTANCE = 11
    PASSES_GAZE = 12
    NOTHING_TO_PUSH = 13
    SAVES_NOTHING = 14
    REPETITION = 15
    OTHER_POSITION = 16
    GAME_TOO_LONG = 17


class NemorothError(ValueError):
    """A position, a piece, a move, a record, a proof or a network is refused, with the cause."""


class InvalidPositionError(NemorothError):
    """A FEN or a setup is no valid position."""


class InvalidRecordError(NemorothError):
    """A game record cannot be read. The message has the line and the column."""


class RecordWarning(UserWarning):
    """A record was read, but something in its text is doubtful or is not used."""


class InvalidPieceError(NemorothError):
    """A king ending has a piece that is unreadable, unsupported or undefined, or a wrong number."""


class InvalidNetworkError(NemorothError):
    """A file is no network, is damaged, or has a format that this release does not know."""


class InvalidBookError(NemorothError):
    """A file is no opening book, is damaged, or has a format that this release does not know."""


class InvalidTableError(NemorothError):
    """A file is no mate table, is damaged, or has an unknown format version."""


class InvalidProofError(NemorothError):
    """A text is no proof, or the proof does not hold. The message says where."""


class MoveError(NemorothError):
    """A move cannot be played."""


class InvalidMoveError(MoveError):
    """The text has the shape of no move."""


class AmbiguousMoveError(MoveError):
    """Several legal moves fit. The message lists them."""


class IllegalMoveError(MoveError):
    """The move breaks the rule in `reason`."""

    reason: Reason


class EngineBusyError(RuntimeError):
    """The engine or the solver is at work, and does one task at a time."""


class CancelledError(RuntimeError):
    """A review or a proof was ended before it was complete."""
