"""The header's conventions, each written once: statuses, buffers, text and numbers."""

import operator
from collections.abc import Callable, Iterator
from ctypes import c_size_t, create_string_buffer
from itertools import count as naturals
from typing import Any, TypeVar

from . import _abi, _errors
from ._abi import Status, lib

Function = Callable[..., int]
Output = TypeVar("Output")

_EXCEPTIONS: dict[int, type[Exception]] = {
    Status.OUT_OF_RANGE: ValueError,
    Status.OUT_OF_MEMORY: MemoryError,
    Status.BUSY: _errors.EngineBusyError,
    Status.CANCELLED: _errors.CancelledError,
    Status.PROTECTED_TAG: ValueError,
    Status.NOT_FOUND: LookupError,
    Status.INVALID_POSITION: _errors.InvalidPositionError,
    Status.UNREADABLE_MOVE: _errors.InvalidMoveError,
    Status.AMBIGUOUS_MOVE: _errors.AmbiguousMoveError,
    Status.ILLEGAL_MOVE: _errors.IllegalMoveError,
    Status.INVALID_RECORD: _errors.InvalidRecordError,
    Status.TOO_LARGE: MemoryError,
    Status.INVALID_PIECE: _errors.InvalidPieceError,
    Status.NO_SUCH_MOVE: _errors.MoveError,
    Status.UNREADABLE_FILE: OSError,
    Status.UNWRITABLE_FILE: OSError,
    Status.INVALID_TABLE: _errors.InvalidTableError,
    Status.INVALID_NETWORK: _errors.InvalidNetworkError,
    Status.INVALID_BOOK: _errors.InvalidBookError,
    Status.INVALID_PROOF: _errors.InvalidProofError,
}


def check(status: int, details: _abi.Error | None = None) -> None:
    """Raises the exception for a status other than success."""
    if status:
        # In a variable it would form a cycle with this frame, and keep the callers' handles alive.
        raise _exception(status, details)


def _exception(status: int, details: _abi.Error | None) -> Exception:
    message = lib.error_message(details) if details else lib.status_message(status)
    error = _EXCEPTIONS.get(status, RuntimeError)(message.decode())
    if isinstance(error, _errors.IllegalMoveError):
        error.reason = _errors.Reason(lib.error_reason(details))
    return error


def _invoke(function: Any, *arguments: object) -> tuple[int, _abi.Error | None]:
    """Calls a function, adding its last parameter if that is the place for an error's details."""
    if len(arguments) == len(function.argtypes):
        return function(*arguments), None
    details = _abi.Error()
    return function(*arguments, details), details


def call(function: Function, *arguments: object) -> None:
    """Calls a function that has no output."""
    check(*_invoke(function, *arguments))


def get(kind: type[Output], function: Function, *arguments: object) -> Output:
    """Calls a function that writes one output of this kind."""
    output = kind()
    check(*_invoke(function, *arguments, output))
    return output


def _fill(make: Callable[[int], Any], capacity: int, function: Function, *arguments: object) -> Any:
    count = c_size_t()
    while True:
        buffer = make(capacity)
        status, details = _invoke(function, *arguments, buffer, capacity, count)
        if status != Status.BUFFER_TOO_SMALL:
            check(status, details)
            return buffer[: count.value]
        # ctypes keeps a type for each length of array, so use few lengths.
        capacity = 1 << count.value.bit_length()


def get_list(item: Any, function: Function, *arguments: object) -> list[Any]:
    """Calls a function that fills a buffer of items."""
    return list(_fill(lambda capacity: (item * capacity)(), 64, function, *arguments))


def get_text(function: Function, *arguments: object) -> str:
    """Calls a function that fills a buffer of text."""
    return str(_fill(create_string_buffer, 256, function, *arguments), "utf-8")


def get_texts(function: Function, *arguments: object) -> Iterator[str]:
    """Calls a function that fills a buffer of text with each index, until there is no more."""
    for index in naturals():
        try:
            yield get_text(function, *arguments, index)
        except LookupError:
            return


def encode(text: str, what: str) -> bytes:
    """Text for C, where a NUL would silently cut it short."""
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a str, not {type(text).__name__}")
    return text.replace("\0", "\N{REPLACEMENT CHARACTER}").encode(errors="replace")


def whole(number: int, what: str, least: int = 1, most: int = 2**32 - 1) -> int:
    """A number for C, where one too large would wrap around. The library has the real limits."""
    if operator.index(number) < least:
        raise ValueError(f"{what} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{what} is too large: {number}")
    return operator.index(number)
