"""`third_party.py PACKAGE FILE` writes the licences of the crates that are compiled into a package.

CARGO_BUILD_TARGET names the target, if that is not this machine.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LICENCE_NAMES = ("LICEN", "COPYING", "COPYRIGHT", "NOTICE")


def output_of(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8").strip()


def sections(package: str) -> Iterator[str]:
    target = os.environ.get("CARGO_BUILD_TARGET") or output_of("rustc", "--print", "host-tuple")
    # Only the tree knows the features that this one package is built with.
    tree = "cargo tree --locked --edges=normal,no-proc-macro --prefix=none"
    lines = output_of(*tree.split(), f"--package={package}", f"--target={target}").splitlines()
    compiled = {tuple(line.split()[:2]) for line in lines}
    metadata = "cargo metadata --locked --format-version=1"
    crates = json.loads(output_of(*metadata.split(), f"--filter-platform={target}"))["packages"]
    for crate in crates:
        is_ours = crate["source"] is None
        if is_ours or (crate["name"], f"v{crate['version']}") not in compiled:
            continue
        yield f"==== {crate['name']} {crate['version']} ({crate['license']}) ===="
        for file in sorted(Path(crate["manifest_path"]).parent.iterdir()):
            if file.is_file() and file.name.upper().startswith(LICENCE_NAMES):
                yield file.read_text("utf-8", "replace").strip("\n")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    Path(sys.argv[2]).write_text("\n\n".join(sections(sys.argv[1])) + "\n", "utf-8")
