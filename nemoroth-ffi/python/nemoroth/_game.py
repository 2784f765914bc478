"""Making games, and playing through them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import deepcopy
from ctypes import c_size_t, c_uint32
from dataclasses import dataclass
from enum import Enum
from typing import Any, TypeVar

from . import _abi
from ._abi import lib
from ._board import Board
from ._calls import call, check, encode, get, get_list, get_text, whole
from ._errors import MoveError
from ._moves import Effect, Move, read_effect, read_move
from ._pieces import Color, Piece, PieceKind, as_square, write_color, write_piece
from ._rules import rule_bits

AnyGame = TypeVar("AnyGame", bound="Game")
_MoveBuffer = c_uint32 * _abi.MAX_MOVES


class Ending(Enum):
    """How a side came to have no legal turn: with a compelled piece, or without."""

    CHECKMATE = 1
    STALEMATE = 2


@dataclass(frozen=True, slots=True)
class Outcome:
    """The end of a game. There are no draws."""

    winner: Color
    ending: Ending

    def result(self) -> str:
        """`1-0` or `0-1`."""
        return "1-0" if self.winner is Color.WHITE else "0-1"

    def __str__(self) -> str:
        return f"{self.winner} wins by {self.ending.name.lower()}"


class Game(Board):
    """A position with its history, from a FEN or from the start.

    `rules` names options, such as "clockwise,any-relief" or "azgoroth". They must include any that
    the FEN has.

    A method that takes a move also takes its text, in coordinate, algebraic or long form, and
    raises a `MoveError` unless it is legal.

    >>> game = Game()
    >>> game.push("Bd3")
    <Move e1d3>
    >>> game.pieces_at("c2")
    [<Piece pH>]
    """

    def __init__(
        self, fen: str | None = None, *, rules: str | None = None, strict_flight: bool = False
    ) -> None:
        text = None if fen is None else encode(fen, "a FEN")
        bits = rule_bits("standard" if rules is None else rules, strict_flight)
        self._handle = get(_abi.Game, lib.game_new, text, bits)
        if rules is not None and self._state().rules != bits:
            raise ValueError(f"the FEN has rule options that {rules!r} lacks")

    @classmethod
    def _adopt(cls: type[AnyGame], handle: _abi.Game) -> AnyGame:
        game = cls.__new__(cls)
        game._handle = handle
        return game

    @classmethod
    def from_pieces(
        cls: type[AnyGame],
        pieces: Iterable[tuple[int | str, Piece]],
        *,
        turn: Color = Color.WHITE,
        ichor: Mapping[Any, int] | None = None,
        move_number: int = 1,
        rules: str = "standard",
        strict_flight: bool = False,
    ) -> AnyGame:
        """A game from pairs of square and piece, and from the ichor counts of squares."""
        placed = [write_piece(square, piece) for square, piece in pieces]
        setup = _abi.Setup(
            pieces=(_abi.Piece * len(placed))(*placed),
            piece_count=len(placed),
            turn=write_color(turn),
            move_number=whole(move_number, "move_number"),
            rules=rule_bits(rules, strict_flight),
        )
        for square, count in (ichor or {}).items():
            setup.ichor[as_square(square)] = whole(count, "an ichor count", 0, 255)
        return cls._adopt(get(_abi.Game, lib.game_from_setup, setup))

    @property
    def legal_moves(self) -> list[Move]:
        """A new list of the legal moves; empty if the game is over."""
        # This and `push` are the inner loop of scripts, so they call the library directly.
        buffer = _MoveBuffer()
        count = c_size_t()
        check(lib.game_legal_moves(self._handle, buffer, _abi.MAX_MOVES, count))
        return list(map(read_move, buffer[: count.value]))

    def push(self, move: Move | str) -> Move:
        """Plays a move, and returns it. A refused move leaves the game as it was."""
        if isinstance(move, Move) and not lib.game_play(self._handle, move._number, None):
            return move
        return read_move(self._play(move))

    def push_san(self, san: str) -> Move:
        """The same as `push`, under python-chess's name."""
        return self.push(san)

    def push_uci(self, uci: str) -> Move:
        """The same as `push`, under python-chess's name."""
        return self.push(uci)

    def pop(self) -> Move:
        """Takes back the last move, and returns it. Raises `IndexError` if there is none."""
        try:
            return read_move(get(c_uint32, lib.game_undo, self._handle).value)
        except LookupError:
            raise IndexError("there is no move to take back") from None

    def peek(self) -> Move:
        """The last move. Raises `IndexError` if there is none."""
        if not (moves := self.move_stack):
            raise IndexError("no move has been played")
        return moves[-1]

    @property
    def move_stack(self) -> tuple[Move, ...]:
        """The moves played, from the first."""
        return tuple(map(read_move, get_list(c_uint32, lib.game_moves, self._handle)))

    def parse_move(self, text: str) -> Move:
        """The legal move that a text names."""
        number = get(c_uint32, lib.game_parse_move, self._handle, encode(text, "a move's text"))
        return read_move(number.value)

    def find_move(
        self, from_square: int | str, to_square: int | str, kind: PieceKind | None = None
    ) -> Move:
        """The legal move between two squares; `kind` picks one piece of a crowd."""
        squares = as_square(from_square), as_square(to_square)
        number = _abi.KIND_NONE if kind is None else kind.value
        return read_move(get(c_uint32, lib.game_find_move, self._handle, *squares, number).value)

    def move_index(self, move: Move | str) -> int:
        """The place of a legal move in `legal_mask`."""
        return get(c_uint32, lib.game_move_index, self._handle, self._legal(move)._number).value

    def move_at(self, index: int) -> Move:
        """The move at a place in `legal_mask`. It need not be legal."""
        number = whole(index, "a move's index", 0)
        try:
            return read_move(get(c_uint32, lib.game_move_at, self._handle, number).value)
        except ValueError:
            raise MoveError(f"{index} is not the index of a move") from None

    def _legal(self, move: Move | str) -> Move:
        if isinstance(move, Move):
            return self.find_move(move.from_square, move.to_square, move.kind)
        return self.parse_move(move)

    def is_legal(self, move: Move | str) -> bool:
        """Whether `push` would accept the move."""
        try:
            self._legal(move)
        except MoveError:
            return False
        return True

    def san(self, move: Move | str) -> str:
        """A move in algebraic form, such as `Gd4+`."""
        return get_text(lib.game_algebraic, self._handle, self._legal(move)._number)

    def variation_san(self, moves: Iterable[Move | str]) -> str:
        """Moves that follow this position, numbered: `1. Bd3 Gb6`."""
        ahead = self.copy()
        numbers = [ahead._play(move) for move in moves]
        line = (c_uint32 * len(numbers))(*numbers)
        return get_text(lib.game_algebraic_line, self._handle, line, len(line))

    def _play(self, move: Move | str) -> int:
        number = self._legal(move)._number
        call(lib.game_play, self._handle, number)
        return number

    def effects(self, move: Move | str) -> list[Effect]:
        """What a move would do if it were played now, in the order of the rules."""
        number = self._legal(move)._number
        effects = get_list(_abi.Effect, lib.game_effects, self._handle, number)
        words = get_text(lib.game_effects_text, self._handle, number).splitlines()
        return list(map(read_effect, effects, words))

    def outcome(self) -> Outcome | None:
        """Who won and how, or `None` while the game goes on."""
        state = self._state()
        return Outcome(Color(state.winner), Ending(state.ending)) if state.ending else None

    def is_game_over(self) -> bool:
        """Whether the side to move has lost."""
        return bool(self._state().ending)

    def result(self) -> str:
        """`1-0`, `0-1`, or `*` while the game goes on."""
        outcome = self.outcome()
        return outcome.result() if outcome else "*"

    def root(self) -> Game:
        """A new game at the position that this one started from."""
        return Game(get_text(lib.game_start_fen, self._handle))

    def mirror(self) -> Game:
        """A new game from this position with the ranks turned over and the colours exchanged."""
        return Game._adopt(get(_abi.Game, lib.game_mirror, self._handle, _abi.MIRROR_SIDES))

    def mirror_files(self) -> Game:
        """A new game from this position with the a-file and the h-file exchanged."""
        return Game._adopt(get(_abi.Game, lib.game_mirror, self._handle, _abi.MIRROR_FILES))

    def copy(self: AnyGame) -> AnyGame:
        """An independent game with the same history."""
        game = self._adopt(get(_abi.Game, lib.game_copy, self._handle))
        vars(game).update(vars(self))
        return game

    __copy__ = copy

    def __deepcopy__(self: AnyGame, memo: dict[int, object]) -> AnyGame:
        game = memo[id(self)] = self.copy()
        vars(game).update(deepcopy(vars(self), memo))
        return game

    def _history(self) -> tuple[str, list[str]]:
        return self.root().fen(), list(map(str, self.move_stack))

    def __getstate__(self) -> tuple[str, list[str], dict[str, Any]]:
        return *self._history(), vars(self)

    def __setstate__(self, state: tuple[str, list[str], dict[str, Any]]) -> None:
        fen, moves, attributes = state
        Game.__init__(self, fen)
        for move in moves:
            self._play(move)
        vars(self).update(attributes)

    def __eq__(self, other: object) -> bool:
        """Games are equal if their starts and moves are; for positions, compare `fen()`."""
        return self._history() == other._history() if isinstance(other, Game) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.fen()!r})"
