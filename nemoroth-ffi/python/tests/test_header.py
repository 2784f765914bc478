"""The ctypes declarations and the package's enums, held against include/nemoroth.h."""

import re
import runpy
from pathlib import Path

import pytest

import nemoroth
from nemoroth import _abi, _library, learning

NUMBERS = {name: value for name, value in vars(_abi).items() if isinstance(value, int)}


def test_the_declarations_are_current():
    script = runpy.run_path(Path(__file__).parents[1] / "generate_abi.py")
    assert script["TARGET"].read_text("utf-8") == script["generate"](), "run generate_abi.py"


def test_the_package_declares_just_the_headers_functions():
    header = (Path(__file__).parents[3] / "include/nemoroth.h").read_text("utf-8")
    functions = set(re.findall(r"\bnemoroth_(\w+)\(", header))
    assert set(vars(_abi.lib)) == functions
    assert functions >= _library._SLOW


@pytest.mark.parametrize(
    ("enum", "prefix"),
    [
        (learning.Step, "STEP_"),
        (nemoroth.Reason, "REASON_"),
        (nemoroth.Color, "COLOR_"),
        (nemoroth.PieceKind, "KIND_"),
        (nemoroth.EffectKind, "EFFECT_KIND_"),
        (nemoroth.Ending, "ENDING_"),
        (nemoroth.Fate, "FATE_"),
        (nemoroth.Judgement, "JUDGEMENT_"),
        (nemoroth.endgame.Result, "TABLE_RESULT_"),
        (nemoroth.endgame.Category, "CATEGORY_"),
        (nemoroth.endgame.Outlook, "OUTLOOK_"),
        (nemoroth.endgame.Verdict, "VERDICT_"),
    ],
)
def test_enum(enum, prefix):
    expected = {name: value for name, value in NUMBERS.items() if name.startswith(prefix)}
    expected.pop(prefix + "NONE", None)
    assert {prefix + member.name: member.value for member in enum} == expected
