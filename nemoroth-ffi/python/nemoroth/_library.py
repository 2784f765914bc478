"""The shared library, and what the declarations in `_abi` are made of."""

import ctypes
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any, ClassVar, NoReturn

# Quick calls keep the GIL, which is what stops two threads from changing one game at once.
if not getattr(sys, "_is_gil_enabled", lambda: True)():
    raise ImportError("nemoroth needs the GIL; run this free-threaded Python with PYTHON_GIL=1")

# These release the GIL. A game or a record that one takes must be a copy that no other thread has.
_SLOW = frozenset(
    [
        "batch_observe_final",
        "batch_step",
        "engine_clear",
        "engine_explain",
        "engine_free",
        "engine_load_book",
        "engine_load_network",
        "engine_new",
        "engine_review",
        "engine_review_variations",
        "engine_set_options",
        "engine_wait",
        "file_save",
        "material_judge",
        "material_search",
        "proof_check",
        "records_new",
        "solver_new",
        "solver_proof",
        "solver_proof_graph",
        "solver_solve",
        "solver_why",
        "survey_endings",
        "table_dtz",
        "table_for_position",
        "table_new",
        "table_open",
        "table_prepare",
        "table_save",
    ]
)

_suffix = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
_path = str(Path(__file__).with_name("libnemoroth" + _suffix))
_quick = ctypes.PyDLL(_path)
_slow = ctypes.CDLL(_path)
lib = SimpleNamespace()


def declare(name: str, result: Any, *parameters: Any) -> None:
    """Makes `nemoroth_NAME` callable as `lib.NAME`."""
    function = getattr(_slow if name in _SLOW else _quick, "nemoroth_" + name)
    function.argtypes = parameters
    function.restype = result
    setattr(lib, name, function)


def refuse_copy(name: str, advice: str) -> NoReturn:
    raise TypeError(f"{name} cannot be copied or pickled; {advice}")


class Handle(ctypes.c_void_p):
    """An owned pointer. A call keeps its arguments alive, so it is never freed while in use."""

    free: ClassVar[Any]

    def __init_subclass__(cls, *, free: str) -> None:
        declare(free, None, ctypes.c_void_p)
        cls.free = getattr(lib, free)

    def __del__(self) -> None:
        if self:
            self.free(self)

    def __reduce__(self) -> NoReturn:
        # ctypes would copy the bare address, which would then be freed twice.
        refuse_copy("the library's memory", "copy the object that holds it")


class Growing(ctypes.Structure):
    """A struct that begins with its own size."""

    def __init__(self, **fields: object) -> None:
        super().__init__(size=ctypes.sizeof(self), **fields)
