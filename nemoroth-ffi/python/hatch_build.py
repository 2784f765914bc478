"""Builds the shared library with cargo, and puts it in the wheel with its crates' licences."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

BUILD = "rustc --release --locked --package nemoroth-ffi --lib --crate-type cdylib"


def build_library(root: str) -> Path:
    cargo = shutil.which("cargo")
    if cargo is None:
        raise RuntimeError("building nemoroth needs Rust: https://www.rust-lang.org/tools/install")
    command = [cargo, *BUILD.split(), "--message-format=json-render-diagnostics"]
    messages = map(json.loads, subprocess.check_output(command, cwd=root).splitlines())
    return next(
        file
        for message in messages
        if message["reason"] == "compiler-artifact" and message["target"]["name"] == "nemoroth"
        for file in map(Path, message["filenames"])
        if file.suffix in (".so", ".dylib", ".dll")
    )


def write_licences(root: str, file: Path) -> None:
    script = Path(root, "nemoroth-ffi/packaging/third_party.py")
    subprocess.check_call([sys.executable, script, "nemoroth-ffi", file])


def ask_rustc(*question: str) -> str:
    return subprocess.check_output(["rustc", "--print", *question], text=True).strip()


def platform_tag() -> str:
    target = os.environ.get("CARGO_BUILD_TARGET") or ask_rustc("host-tuple")
    if not target.endswith("-apple-darwin"):
        return next(tag for tag in platform_tags() if not tag.startswith(("many", "musl")))
    # The library runs on the oldest macOS that Rust builds for, whichever one builds it.
    oldest = ask_rustc("deployment-target", "--target", target).partition("=")[2]
    major, minor, *_ = oldest.split(".")
    processor = target.partition("-")[0].replace("aarch64", "arm64")
    # From macOS 11 on, installers know only the major versions.
    return f"macosx_{major}_{minor if major == '10' else 0}_{processor}"


class CargoHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        library = build_library(self.root)
        place = f"nemoroth/libnemoroth{library.suffix}"
        if version == "editable":
            shutil.copy(library, Path(self.root, "nemoroth-ffi/python", place))
        else:
            build_data["force_include"][str(library)] = place
            licences = library.with_name("THIRD-PARTY.txt")
            write_licences(self.root, licences)
            folder = f"nemoroth-{self.metadata.version}.dist-info/licenses"
            build_data["force_include"][str(licences)] = f"{folder}/{licences.name}"
        # With ctypes, one wheel serves every Python 3 on its platform.
        build_data["tag"] = f"py3-none-{platform_tag()}"
        build_data["pure_python"] = False
