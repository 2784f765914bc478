"""Saving a file so that nothing is lost."""

from __future__ import annotations

import os

from ._abi import lib
from ._calls import call, encode


def save_file(
    path: str | os.PathLike[str], content: str | bytes, *, expected: str | bytes | None = None
) -> None:
    """Writes a file whole or not at all, and keeps its links, owner, group and mode.

    Text is written as UTF-8, with its line ends as they are. With `expected`, it is an `OSError`
    unless the file still holds exactly that; a missing file counts as empty.
    """
    new = _as_bytes(content)
    old = None if expected is None else _as_bytes(expected)
    call(lib.file_save, encode(os.fspath(path), "a path"), new, len(new), old, len(old or b""))


def _as_bytes(content: str | bytes) -> bytes:
    if not isinstance(content, str | bytes):
        raise TypeError(f"a file's content must be a str or bytes, not {type(content).__name__}")
    return content.encode() if isinstance(content, str) else content
