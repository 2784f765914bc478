"""Runs many independent jobs on Dask, such as growing a book, self-play or matches.

It needs the extra `nemoroth[dask]`. `python -m nemoroth.cluster --help` shows the command.
"""

from __future__ import annotations

import argparse
import hashlib
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ._files import save_file

__all__ = ["run"]

_Files = dict[str, bytes]


def _keep(files: _Files, place: Path) -> None:
    """A job's folder gets its name only when it is whole."""
    with TemporaryDirectory(dir=place.parent, prefix=".") as draft:
        for name, content in files.items():
            path = Path(draft, "job", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            save_file(path, content)
        Path(draft, "job").rename(place)


def _name(item: str, command: Sequence[str]) -> str:
    """Tells jobs apart by their whole command, so that no other job's result passes for theirs."""
    digest = hashlib.sha256(repr(list(command)).encode()).hexdigest()[:12]
    return f"{re.sub('[^0-9A-Za-z]+', '-', item)[:24].strip('-')}_{digest}"


def run(
    client: Any, command: Sequence[str], items: Iterable[object], folder: str | Path
) -> Iterator[tuple[str, Path | Exception]]:
    """Runs `command` once for each item, which takes the place of `{}`, on a Dask `Client`.

    Each job's files and its `stdout` come back into a new folder in `folder`. A job whose folder is
    there is not run again, and Dask runs one again whose worker dies. As jobs end, this yields each
    item with its folder or its failure. Closing the iterator or the client ends the other jobs.
    """
    from distributed import as_completed

    # Dask sends a local function as code, so the scheduler can load it without this package.
    def work(own: Sequence[str]) -> _Files:
        from nemoroth._cluster_job import run_job

        return run_job(own)

    if not any("{}" in word for word in command):
        raise ValueError("the command has no {}, so all its jobs would be the same")
    Path(folder).mkdir(parents=True, exist_ok=True)
    pending = {}
    try:
        for item in dict.fromkeys(map(str, items)):
            own = [word.replace("{}", item) for word in command]
            place = Path(folder, _name(item, own))
            if place.exists():
                yield item, place
            else:
                pending[client.submit(work, own, pure=False)] = item, place
        for future in as_completed(pending):  # type: ignore[no-untyped-call]
            item, place = pending.pop(future)
            try:
                files = future.result()
            except Exception as failure:
                yield item, failure
                continue
            future.release()
            _keep(files, place)
            yield item, place
    finally:
        for future in pending:
            future.release()


def _main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m nemoroth.cluster",
        description="Runs a command on Dask, once for each line of standard input.",
        epilog="Run it again to finish the jobs that failed or were cut short.",
    )
    parser.add_argument("scheduler", help="its address, such as tcp://host:8786")
    parser.add_argument("folder", type=Path, help="gets a folder with the files of each job")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="{} stands for the line")
    arguments = parser.parse_args()
    try:
        from distributed import Client
    except ImportError:
        sys.exit("error: Dask is missing; install this package with its extra, as nemoroth[dask]")
    items = [line.strip() for line in sys.stdin if line.strip()]
    failures = 0
    try:
        with Client(arguments.scheduler) as client:  # type: ignore[no-untyped-call]
            for item, result in run(client, arguments.command, items, arguments.folder):
                if isinstance(result, Path):
                    print(result, flush=True)
                else:
                    print(f"error: {item}: {result}", file=sys.stderr)
                    failures += 1
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        return 130
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(_main())
