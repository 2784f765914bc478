import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def hook():
    pytest.importorskip("hatchling")
    return runpy.run_path(str(ROOT / "nemoroth-ffi/python/hatch_build.py"))


@pytest.mark.parametrize(
    ("processor", "oldest", "tag"),
    [
        ("aarch64", None, "macosx_11_0_arm64"),
        ("aarch64", "13.3", "macosx_13_0_arm64"),
        ("x86_64", "10.15", "macosx_10_15_x86_64"),
    ],
)
def test_a_macos_wheel_is_tagged_as_its_library_is_built(hook, monkeypatch, processor, oldest, tag):
    monkeypatch.setenv("CARGO_BUILD_TARGET", f"{processor}-apple-darwin")
    monkeypatch.delenv("MACOSX_DEPLOYMENT_TARGET", raising=False)
    if oldest is not None:
        monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", oldest)
    assert hook["platform_tag"]() == tag


def test_the_licences_are_those_of_the_crates_in_the_library(hook, tmp_path):
    hook["write_licences"](str(ROOT), tmp_path / "licences")
    text = (tmp_path / "licences").read_text("utf-8")
    assert "==== smallvec " in text and "The Servo Project Developers" in text
    assert "==== clap " not in text and "==== nemoroth" not in text
