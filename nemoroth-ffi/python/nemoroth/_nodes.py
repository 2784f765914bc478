"""The tree of a record's moves."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from ctypes import c_size_t, c_uint8, c_uint32, c_uint64
from typing import NoReturn

from . import _abi
from ._abi import lib
from ._analysis import Score
from ._arrows import Arrow, read_arrow, write_arrow
from ._calls import call, encode, get, get_list, get_text, whole
from ._game import Game
from ._library import refuse_copy
from ._moves import Move, read_move


class Node:
    """A move of a record with its notes, or the record's `root`. Changing it changes the record.

    Using a node after it was removed raises a `ValueError`.
    """

    __slots__ = ("_id", "_record")

    def __init__(self, record: _abi.Record, number: int) -> None:
        self._record = record
        self._id = number

    @property
    def _number(self) -> int:
        if lib.record_move(self._record, self._id, c_uint32()):
            raise ValueError("this node was removed from its record")
        return self._id

    @property
    def move(self) -> Move | None:
        """The move that leads here; `None` at the root."""
        number = get(c_uint32, lib.record_move, self._record, self._number).value
        return None if number == _abi.NO_MOVE else read_move(number)

    @property
    def parent(self) -> Node | None:
        """The node before this one; `None` at the root."""
        if self._id == _abi.ROOT:
            return None
        return Node(
            self._record, get(c_size_t, lib.record_parent, self._record, self._number).value
        )

    @property
    def variations(self) -> tuple[Node, ...]:
        """The replies. The first continues this line."""
        children = get_list(c_size_t, lib.record_children, self._record, self._number)
        return tuple(Node(self._record, child) for child in children)

    def next(self) -> Node | None:
        """The reply that continues this line, if there is one."""
        return next(iter(self.variations), None)

    def mainline(self) -> Iterator[Node]:
        """The nodes that continue this line, to its end."""
        node = self.next()
        while node is not None:
            yield node
            node = node.next()

    def end(self) -> Node:
        """The last node of this line."""
        return [self, *self.mainline()][-1]

    def game(self) -> Game:
        """A new game, played up to and including this move."""
        return Game._adopt(get(_abi.Game, lib.record_game_at, self._record, self._number))

    def san(self) -> str:
        """The move in algebraic form. The root has none, and raises a `ValueError`."""
        self._ensure_move()
        game = self.game()
        return game.san(game.pop())

    @property
    def comment(self) -> str:
        """The comments after the move, with their lines. The root's come before the first move."""
        return get_text(lib.record_comment, self._record, self._number, _abi.COMMENT_AFTER)

    @comment.setter
    def comment(self, text: str) -> None:
        self._set_comment(_abi.COMMENT_AFTER, text)

    @property
    def starting_comment(self) -> str:
        """The comments before the move, as at the start of a variation."""
        return get_text(lib.record_comment, self._record, self._number, _abi.COMMENT_BEFORE)

    @starting_comment.setter
    def starting_comment(self, text: str) -> None:
        self._set_comment(_abi.COMMENT_BEFORE, text)

    def _set_comment(self, place: int, text: str) -> None:
        call(lib.record_set_comment, self._record, self._number, place, encode(text, "a comment"))

    @property
    def text(self) -> str:
        """The `comment` without times, evaluations, arrows and a review's notes.

        Setting it keeps those, while setting `comment` replaces them too.
        """
        return get_text(lib.record_text, self._record, self._number)

    @text.setter
    def text(self, text: str) -> None:
        call(lib.record_set_text, self._record, self._number, encode(text, "a comment"))

    def clock(self) -> float | None:
        """The seconds that the move's player had left after it, from `[%clk]`."""
        try:
            return get(c_uint64, lib.record_clock, self._record, self._number).value / 1000
        except LookupError:
            return None

    def set_clock(self, seconds: float | None) -> None:
        """Replaces or removes the clock. A time that has run out is written as zero."""
        time_ms = None
        if seconds is not None:
            if not math.isfinite(seconds):
                raise ValueError(f"a clock must be a finite time, not {seconds}")
            time_ms = c_uint64(whole(round(1000 * max(seconds, 0)), "a clock", 0, 2**63))
        call(lib.record_set_clock, self._record, self._number, time_ms)

    def eval(self) -> Score | None:
        """The score after the move, from `[%eval]`. It is from White's side, whoever is to move."""
        raw = self._raw_eval()
        if raw is None:
            return None
        return Score(mate=raw.mate) if raw.is_mate else Score(cp=raw.centipawns)

    def eval_depth(self) -> int | None:
        """The depth of the search that found the `eval`, if that is given."""
        raw = self._raw_eval()
        return None if raw is None else raw.depth or None

    def _raw_eval(self) -> _abi.Eval | None:
        try:
            return get(_abi.Eval, lib.record_eval, self._record, self._number)
        except LookupError:
            return None

    def set_eval(self, score: Score | None, depth: int | None = None) -> None:
        """Replaces or removes the score, which is from White's side.

        A search's score is the mover's, so give `-score` where Black is to move.
        """
        raw = None
        if score is not None:
            if not isinstance(score, Score):
                raise TypeError(f"an evaluation is a Score, such as Score(cp=40), not {score!r}")
            raw = _abi.Eval()
            raw.is_mate = score.mate is not None
            raw.mate = whole(score.mate or 0, "a mate", -(2**31), 2**31 - 1)
            raw.centipawns = whole(score.cp or 0, "a score", -(2**31), 2**31 - 1)
            raw.depth = whole(depth or 0, "a depth", 0)
        call(lib.record_set_eval, self._record, self._number, raw)

    def arrows(self) -> list[Arrow]:
        """The marked squares and the arrows, from `[%csl]` and `[%cal]`."""
        raw = get_list(_abi.Arrow, lib.record_arrows, self._record, self._number)
        return [read_arrow(arrow) for arrow in raw]

    def set_arrows(self, arrows: Iterable[Arrow | tuple[int | str, int | str]]) -> None:
        """Replaces them. A pair of squares is a green arrow."""
        raw = [write_arrow(arrow) for arrow in arrows]
        listed = (_abi.Arrow * len(raw))(*raw)
        call(lib.record_set_arrows, self._record, self._number, listed, len(listed))

    @property
    def nags(self) -> frozenset[int]:
        """The glyphs: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`. Add one with `|= {1}`."""
        return frozenset(get_list(c_uint8, lib.record_nags, self._record, self._number))

    @nags.setter
    def nags(self, nags: Iterable[int]) -> None:
        numbers = sorted(whole(nag, "a glyph", 0, 255) for nag in nags)
        listed = (c_uint8 * len(numbers))(*numbers)
        call(lib.record_set_nags, self._record, self._number, listed, len(listed))

    def add_line(self, moves: Iterable[Move | str]) -> Node:
        """Adds moves, and returns the node of the last. If one is illegal, none is added.

        Moves that are there already are followed. A new one continues its line if that had ended,
        and is otherwise its last variation.
        """
        game = self.game()
        numbers = [
            game._play(move) for move in (moves.split() if isinstance(moves, str) else moves)
        ]
        line = (c_uint32 * len(numbers))(*numbers)
        last = get(c_size_t, lib.record_add_line, self._record, self._number, line, len(line))
        return Node(self._record, last.value)

    def add_child(self, move: Move | str) -> Node:
        """Adds a move as the last reply, even if another reply has the same move.

        Copy a tree with this method, since the others would merge such twins.
        """
        number = self.game()._play(move)
        child = get(c_size_t, lib.record_add_child, self._record, self._number, number)
        return Node(self._record, child.value)

    def add_variation(self, move: Move | str) -> Node:
        """As `add_line`, with one move."""
        return self.add_line([move])

    def add_main_variation(self, move: Move | str) -> Node:
        """As `add_variation`, and makes that move continue this line."""
        node = self.add_variation(move)
        node.promote()
        return node

    def promote(self) -> None:
        """Puts this move ahead of its alternatives, so that it continues its parent's line."""
        self._ensure_move()
        call(lib.record_promote, self._record, self._number)

    def remove(self) -> None:
        """Removes this move and all that follows it."""
        self._ensure_move()
        call(lib.record_remove, self._record, self._number)

    def _ensure_move(self) -> None:
        if self._id == _abi.ROOT:
            raise ValueError("the root is the starting position, and no move")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and (self._record is other._record and self._id == other._id)

    def __hash__(self) -> int:
        return hash((id(self._record), self._id))

    def __reduce__(self) -> NoReturn:
        refuse_copy("a Node", "copy its Record, or take its `game()`")

    def __repr__(self) -> str:
        try:
            return f"<Node {self.move or 'root'}>"
        except ValueError:
            return "<Node removed>"
