"""Many games stepped in one call, for learning experiments. It works with or without NumPy.

>>> batch = Batch(2)
>>> game = Game()
>>> list(batch.step([game.move_index("Bd3"), game.move_index("Gb3")]))
[0, 0]
>>> batch.planes.shape, batch.masks.shape
((2, 32, 8, 8), (2, 4224))
>>> batch.game(1).peek()
<Move d1b3>
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from ctypes import byref, c_uint32, memset
from enum import IntEnum
from threading import Lock
from typing import Any, NoReturn

from . import _abi
from ._abi import lib
from ._arrays import MASK_SHAPE, PLANE_SHAPE, first_byte, new_array
from ._calls import Function, call, get, whole
from ._game import Game
from ._library import refuse_copy

__all__ = ["MOVE_INDICES", "PLANE_SHAPE", "Batch", "Step"]

MOVE_INDICES: int = _abi.MOVE_INDICES


class Step(IntEnum):
    """What a move did to its game. After the last two, a new game has begun in its place."""

    CONTINUES = 0
    WON = 1
    CUT_OFF = 2


class Batch:
    """`size` games from the position of `start`, each cut off after `max_plies`.

    Every step overwrites the arrays `planes`, `masks` and `steps`, which have a row for each game.
    Pass your own, or wrap the batch's with `numpy.asarray`, which does not copy them.
    """

    def __init__(
        self,
        size: int,
        start: Game | None = None,
        *,
        max_plies: int = 400,
        planes: Any = None,
        masks: Any = None,
        steps: Any = None,
    ) -> None:
        game = Game() if start is None else start
        if not isinstance(game, Game):
            raise TypeError(f"start must be a Game, not {type(game).__name__}")
        self._size = whole(size, "size")
        limit = whole(max_plies, "max_plies")
        self._handle = get(_abi.Batch, lib.batch_new, game._handle, self._size, limit)
        shapes = (self._size,), (self._size, *PLANE_SHAPE), (self._size, *MASK_SHAPE)
        are_masks = False, False, True
        given = zip((steps, planes, masks), shapes, are_masks, strict=True)
        self._arrays = [
            new_array(shape, mask) if own is None else own for own, shape, mask in given
        ]
        self._outputs = list(map(first_byte, self._arrays, shapes, are_masks))
        # A step releases the GIL.
        self._lock = Lock()
        self.reset()

    def reset(self) -> None:
        """Starts every game again, and overwrites the arrays. Each of `steps` is `CONTINUES`."""
        steps, planes, masks = self._outputs
        with self._lock:
            call(lib.batch_reset, self._handle)
            call(lib.batch_observe, self._handle, self._size, planes, masks)
            memset(byref(steps), Step.CONTINUES, self._size)

    @property
    def steps(self) -> Any:
        """For each game, the `Step` of its last move."""
        return self._arrays[0]

    @property
    def planes(self) -> Any:
        """For each game, what `Game.planes` gives."""
        return self._arrays[1]

    @property
    def masks(self) -> Any:
        """For each game, what `Game.legal_mask` gives."""
        return self._arrays[2]

    def step(self, indices: Iterable[int]) -> Any:
        """Plays a move in each game, and returns `steps`. If any is illegal, no game changes."""
        # An array of NumPy's or PyTorch's gives its items far faster all at once.
        items = indices.tolist() if hasattr(indices, "tolist") else list(indices)
        try:
            numbers = array("I", items)
        except OverflowError:
            raise ValueError(f"a move's index is from 0 to {MOVE_INDICES - 1}") from None
        listed = (c_uint32 * len(numbers)).from_buffer(numbers)
        with self._lock:
            call(lib.batch_step, self._handle, listed, len(numbers), *self._outputs)
        return self.steps

    def game(self, index: int) -> Game:
        """A copy of one of the games."""
        return self._copy_game(lib.batch_game, index)

    def final_game(self, index: int) -> Game:
        """A copy of a game as the last step left it, before it started again if it had ended."""
        return self._copy_game(lib.batch_final_game, index)

    def _copy_game(self, function: Function, index: int) -> Game:
        with self._lock:
            return Game._adopt(get(_abi.Game, function, self._handle, range(self._size)[index]))

    def final_planes(self, out: Any = None) -> Any:
        """The planes of each `final_game`, in `out` or a new array."""
        shape = self._size, *PLANE_SHAPE
        planes = new_array(shape, is_mask=False) if out is None else out
        self._observe_final(first_byte(planes, shape, is_mask=False), None)
        return planes

    def final_masks(self, out: Any = None) -> Any:
        """The mask of each `final_game`, in `out` or a new array."""
        shape = self._size, *MASK_SHAPE
        masks = new_array(shape, is_mask=True) if out is None else out
        self._observe_final(None, first_byte(masks, shape, is_mask=True))
        return masks

    def _observe_final(self, planes: object, masks: object) -> None:
        with self._lock:
            call(lib.batch_observe_final, self._handle, self._size, planes, masks)

    def __reduce__(self) -> NoReturn:
        refuse_copy("a Batch", "make one in each process, or copy games out with `game`")

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"<Batch of {self._size}>"
