"""Game records in and out."""

from __future__ import annotations

import operator
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from copy import copy, deepcopy
from ctypes import c_size_t, c_uint32
from pathlib import Path
from typing import Any, NoReturn, overload

from . import _abi
from ._abi import lib
from ._calls import call, encode, get, get_text, get_texts
from ._errors import InvalidRecordError, RecordWarning
from ._game import Game
from ._library import refuse_copy
from ._nodes import Node
from ._pieces import Color, write_color
from ._rules import rule_bits


class Tags(Mapping[str, str]):
    """A record's tags, which can be read, set and deleted."""

    def __init__(self, handle: _abi.Record) -> None:
        self._handle = handle

    def __getitem__(self, name: str) -> str:
        try:
            return get_text(lib.record_tag, self._handle, encode(name, "a tag's name"))
        except LookupError:
            raise KeyError(name) from None

    def __setitem__(self, name: str, value: str) -> None:
        texts = encode(name, "a tag's name"), encode(value, "a tag's value")
        call(lib.record_set_tag, self._handle, *texts)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        if lib.record_remove_tag(self._handle, encode(name, "a tag's name")):
            raise ValueError(f"the tag {name} cannot be removed")

    def __iter__(self) -> Iterator[str]:
        return get_texts(lib.record_tag_name, self._handle)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __reduce__(self) -> NoReturn:
        refuse_copy("a record's Tags", "copy the Record, or take `dict(record.tags)`")

    def __repr__(self) -> str:
        return repr(dict(self))


class Record:
    """The record of one game, from PGN or a bare list of moves.

    `str` gives PGN, with the comments and variations that were read.

    >>> Record("1. Bd3 Gb6").game().move_stack
    (<Move e1d3>, <Move d8b6>)
    """

    # The handle has a slot, so that `vars` holds only what can be copied.
    __slots__ = ("__dict__", "__weakref__", "_handle")

    def __init__(self, text: str, *, rules: str = "standard", strict_flight: bool = False) -> None:
        records = Records(text, rules=rules, strict_flight=strict_flight)
        if len(records) != 1:
            message = f"the text holds {len(records)} games, not one; Records reads any number"
            raise InvalidRecordError(message)
        self._hold(records[0]._handle)

    def _hold(self, handle: _abi.Record) -> None:
        self._handle = handle
        # They are about the text that was read, so the PGN in a pickle would not bring them back.
        self._warnings = tuple(get_texts(lib.record_warning, handle))

    @classmethod
    def _adopt(cls, handle: _abi.Record) -> Record:
        record = cls.__new__(cls)
        record._hold(handle)
        return record

    @classmethod
    def from_game(cls, game: Game, /, **tags: str) -> Record:
        """The record of a game, with tags such as `White="Alabaster"`."""
        record = cls._adopt(get(_abi.Record, lib.record_from_game, game._handle))
        for name, value in tags.items():
            record.tags[name] = value
        return record

    @property
    def tags(self) -> Tags:
        """The tags: `record.tags["Event"] = "Casual"` sets one."""
        return Tags(self._handle)

    @property
    def warnings(self) -> list[str]:
        """What was doubtful or not used in the text. Reading issues each as a `RecordWarning`."""
        return list(self._warnings)

    @property
    def winner(self) -> Color | None:
        """The winner that the `Result` tag names. Adding or removing moves does not change it."""
        number = get(c_uint32, lib.record_winner, self._handle).value
        return None if number == _abi.COLOR_NONE else Color(number)

    @winner.setter
    def winner(self, color: Color | None) -> None:
        call(
            lib.record_set_winner,
            self._handle,
            _abi.COLOR_NONE if color is None else write_color(color),
        )

    @property
    def root(self) -> Node:
        """The node of the starting position, from which the tree of moves is walked."""
        return Node(self._handle, _abi.ROOT)

    def mainline(self) -> Iterator[Node]:
        """The nodes of the main line."""
        return self.root.mainline()

    def end(self) -> Node:
        """The last node of the main line, where the next move is added."""
        return self.root.end()

    def game(self) -> Game:
        """A new game of the main line, played to its end."""
        return Game._adopt(get(_abi.Game, lib.record_game, self._handle))

    def __str__(self) -> str:
        return get_text(lib.record_pgn, self._handle)

    def __repr__(self) -> str:
        return f"<Record {self.tags!r}>"

    def _repr_svg_(self) -> str:
        return self.game().svg()

    def __copy__(self) -> Record:
        record = self._adopt(get(_abi.Record, lib.record_copy, self._handle))
        vars(record).update(vars(self))
        return record

    def __deepcopy__(self, memo: dict[int, object]) -> Record:
        record = memo[id(self)] = copy(self)
        vars(record).update(deepcopy(vars(self), memo))
        return record

    def __getstate__(self) -> tuple[str, set[str], dict[str, Any]]:
        return str(self), set(self.tags), vars(self)

    def __setstate__(self, state: tuple[str, set[str], dict[str, Any]]) -> None:
        pgn, tag_names, attributes = state
        self._handle = get(_abi.Record, lib.records_get, Records(pgn)._handle, 0)
        # PGN has placeholders for the standard tags that a record lacks.
        for name in set(self.tags) - tag_names:
            del self.tags[name]
        vars(self).update(attributes)


class Records(Sequence[Record]):
    """The games of a text. An unreadable one raises `InvalidRecordError` only when it is reached.

    `rules` and `strict_flight` apply to games that name no rule option.
    """

    __slots__ = ("__dict__", "__weakref__", "_handle")

    def __init__(self, text: str, *, rules: str = "standard", strict_flight: bool = False) -> None:
        self._source = encode(text, "a record's text"), rule_bits(rules, strict_flight)
        self._handle = get(_abi.Records, lib.records_new, *self._source)
        # Kept, so that a tag set on `records[0]` is still there the next time.
        self._reached: dict[int, Record] = {}

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        encoding: str = "utf-8",
        rules: str = "standard",
        strict_flight: bool = False,
    ) -> Records:
        """The games of a file."""
        with Path(path).open(encoding=encoding) as file:
            try:
                # One character past the limit is enough to be refused.
                text = file.read(_abi.MAX_RECORD_BYTES + 1)
            except UnicodeError as error:
                advice = 'name its encoding, as in encoding="windows-1252" or "utf-16"'
                raise InvalidRecordError(f"{path} is not {encoding} text; {advice}") from error
        return cls(text, rules=rules, strict_flight=strict_flight)

    def __len__(self) -> int:
        return get(c_size_t, lib.records_count, self._handle).value

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        places = range(len(self))
        if isinstance(index, slice):
            return [self[place] for place in places[index]]
        if not -len(places) <= operator.index(index) < len(places):
            raise IndexError(f"there is no game {index} among {len(places)}, counting from 0")
        place = places[index]
        if place not in self._reached:
            handle = get(_abi.Record, lib.records_get, self._handle, place)
            self._reached[place] = Record._adopt(handle)
            for message in self._reached[place].warnings:
                warnings.warn(message, RecordWarning, stacklevel=2)
        return self._reached[place]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._handle = get(_abi.Records, lib.records_new, *self._source)

    def __copy__(self) -> Records:
        # Games that are not reached yet cannot be shared, so none is.
        reached = {place: copy(record) for place, record in self._reached.items()}
        records = type(self).__new__(type(self))
        records.__setstate__(vars(self) | {"_reached": reached})
        return records

    def __repr__(self) -> str:
        return f"<Records of {len(self)} {'game' if len(self) == 1 else 'games'}>"
