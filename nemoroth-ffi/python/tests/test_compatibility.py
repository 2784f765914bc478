"""What docs/compatibility.md promises to C and Python. See docs/testing.md."""

import ctypes
import dataclasses
import inspect
import os
import re
from enum import Enum
from pathlib import Path

import pytest

import nemoroth
from nemoroth import _abi, _library

HEADER = (Path(__file__).parents[3] / "include/nemoroth.h").read_text()
CODE = re.sub(r"/\*.*?\*/|//.*?$", "", HEADER, flags=re.S | re.M)
PROTOCOLS = re.compile("__(enter|exit|iter|next|len|[gs]etitem|neg|lt)__|_repr_svg_")
BASES = {*nemoroth.__all__, "ValueError", "RuntimeError", "int", "Enum", "Sequence", "Mapping"}
# Only the library makes the other classes, so they may gain fields.
MADE_BY_USERS = {
    "Arrow",
    "Batch",
    "Clock",
    "Engine",
    "Game",
    "Piece",
    "Record",
    "Records",
    "Score",
    "Solver",
    "Table",
    "Tablebase",
}


def assert_snapshot(name, rows):
    path = Path(__file__).with_name("snapshots") / f"{name}.txt"
    if os.environ.get("INSTA_UPDATE") == "always":
        path.write_text("\n".join(rows) + "\n")
    assert rows == path.read_text().splitlines()


def one_line(text):
    return " ".join(re.sub(r"\b(struct|enum) ", "", text).split())


def test_c_declarations():
    numbers = re.findall(r"\b(NEMOROTH_\w+) (?:= )?(\d+)\b", CODE)
    rows = [f"{name} = {value}" for name, value in numbers if name != "NEMOROTH_VERSION_NUMBER"]
    rows += map(one_line, re.findall(r"^typedef (?!enum)[^{;]*;", CODE, re.M))
    for function, name in re.findall(r"^((?:\w+\s+)+\**(nemoroth_\w+)\([^;]*;)", CODE, re.M):
        assert hasattr(_library._slow, name), f"the library does not export {name}"
        rows.append(one_line(function))
    assert_snapshot("c", sorted(rows))


@pytest.mark.skipif(ctypes.sizeof(ctypes.c_void_p) != 8, reason="recorded for 64 bits")
def test_c_layouts():
    """The ctypes structs are generated from the header."""
    rows = []
    for name, body in sorted(re.findall(r"typedef struct nemoroth_(\w+) {(.*?)}", CODE, re.S)):
        struct = getattr(_abi, name.title().replace("_", ""))
        rows.append(f"nemoroth_{name}: {ctypes.sizeof(struct)} bytes")
        for (field, _), declared in zip(struct._fields_, body.split(";")[:-1], strict=True):
            rows.append(f"  at {getattr(struct, field).offset}: {one_line(declared)}")
    assert_snapshot("c-layouts", rows)


def signature(function):
    """Without annotations, which each version of Python prints in its own way."""
    whole = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in whole.parameters.values()]
    return str(whole.replace(parameters=bare, return_annotation=whole.empty))


def members(kind):
    if issubclass(kind, Enum):
        yield from (f"{member.name} = {member.value}" for member in kind)
    ours = [base for base in kind.__mro__ if base.__module__.startswith("nemoroth")]
    for base in ours:
        yield from (name for name in inspect.get_annotations(base) if not name.startswith("_"))
    for name in {name for base in ours for name in vars(base)}:
        if not name.startswith("_") or PROTOCOLS.fullmatch(name):
            found = inspect.getattr_static(kind, name, None)
            if isinstance(found, property):
                yield name
            elif inspect.isfunction(found) or isinstance(found, classmethod):
                yield name + signature(getattr(kind, name))


def describe(path, value):
    if not isinstance(value, type):
        return [path + (signature(value) if callable(value) else "")]
    bases = [base.__name__ for base in value.__mro__[1:] if base.__name__ in BASES]
    rows = [f"{path}: class({', '.join(bases)})"]
    if value.__name__ in MADE_BY_USERS:
        rows.append(path + signature(value))
    if dataclasses.is_dataclass(value):
        rows.append(f"{path}: dataclass")
    return rows + [f"{path}.{member}" for member in members(value)]


def test_python_names():
    rows = []
    for prefix, module in [
        ("", nemoroth),
        ("endgame.", nemoroth.endgame),
        ("learning.", nemoroth.learning),
    ]:
        for name in module.__all__:
            rows += describe(prefix + name, getattr(module, name))
    assert_snapshot("python", sorted(rows))
