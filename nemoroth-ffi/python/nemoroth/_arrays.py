"""Arrays of bytes that the library writes into: NumPy's, or any other with a buffer."""

from ctypes import c_uint8
from math import prod
from typing import Any

from . import _abi
from ._calls import Function, check

PLANE_SHAPE = (_abi.PLANES, 8, 8)
MASK_SHAPE = (_abi.MOVE_INDICES,)


def new_array(shape: tuple[int, ...], is_mask: bool) -> "memoryview[Any]":
    items = memoryview(bytearray(prod(shape)))
    return items.cast("?", shape) if is_mask else items.cast("B", shape)


def first_byte(array: Any, shape: tuple[int, ...], is_mask: bool) -> c_uint8:
    """The start of an array that has this shape, or is flat. It keeps the array from moving."""
    view = memoryview(array)
    if view.itemsize != 1 or view.readonly or not view.c_contiguous:
        raise TypeError("the array must be writable and contiguous, with bytes such as uint8")
    if view.format == "?" and not is_mask:
        raise TypeError("only a mask can be an array of bool; this one holds numbers, so use uint8")
    if view.shape != shape and view.shape != (prod(shape),):
        raise ValueError(f"the array must have the shape {shape}, not {view.shape}")
    return c_uint8.from_buffer(view)


def filled(out: Any, shape: tuple[int, ...], function: Function, *inputs: object) -> Any:
    is_mask = shape == MASK_SHAPE
    array = new_array(shape, is_mask) if out is None else out
    check(function(*inputs, first_byte(array, shape, is_mask), prod(shape), None))
    return array
