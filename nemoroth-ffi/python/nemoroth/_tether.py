"""`python _tether.py FOLDER COMMAND...` runs a command until standard input is closed.

The system closes a pipe however its writer ends, so the command cannot outlive a killed parent.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event, Thread

import psutil


def _kill_with_descendants(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        # It must start no more children while they are listed.
        root.suspend()
        for process in root, *root.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _run(folder: str, command: Sequence[str]) -> int:
    # After SIGINT a search stops early and still reports success. The command inherits this mask.
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        job = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"cannot start {command[0]}: {error.strerror}")
    is_over = Event()

    def watch(wait: Callable[[], object]) -> None:
        wait()
        is_over.set()

    for wait in job.wait, lambda: os.read(sys.stdin.fileno(), 1):
        Thread(target=watch, args=[wait], daemon=True).start()
    try:
        is_over.wait()
    finally:
        if job.returncode is None:
            _kill_with_descendants(job.pid)
    status = job.wait()
    # As in a shell, the status after a signal is 128 and its number.
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(_run(sys.argv[1], sys.argv[2:]))
