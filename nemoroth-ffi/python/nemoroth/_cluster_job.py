"""One job of `cluster`, on its Dask worker."""

import sys
from collections.abc import Sequence
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired
from tempfile import TemporaryDirectory

from distributed import Reschedule, Status, Worker, get_worker

# The longest that a job goes on when nobody waits for it.
_POLL_SECONDS = 0.2
_TETHER = Path(__file__).with_name("_tether.py")


def run_job(command: Sequence[str]) -> dict[str, bytes]:
    """Runs the command in an empty folder, and returns what it left there, with its `stdout`."""
    worker = get_worker()
    # Dask clears this folder away even after a worker was killed.
    with TemporaryDirectory(dir=worker.local_directory) as scratch:
        folder = Path(scratch, "job")
        output = Path(scratch, "stdout")
        errors = Path(scratch, "stderr")
        folder.mkdir()
        tethered = [sys.executable, str(_TETHER), str(folder), *command]
        # In a session of its own, the tether outlives a signal to the worker's group, and so can
        # end the command.
        with (
            output.open("wb") as stdout,
            errors.open("wb") as stderr,
            Popen(
                tethered, stdin=PIPE, stdout=stdout, stderr=stderr, start_new_session=True
            ) as job,
        ):
            status = _wait_while_wanted(job, worker)
        if status:
            raise RuntimeError(f"status {status}: {errors.read_text(errors='replace')}")
        paths = (path for path in folder.rglob("*") if path.is_file())
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        return {"stdout": output.read_bytes()} | files


def _wait_while_wanted(job: Popen[bytes], worker: Worker) -> int:
    """Dask cannot stop a task's thread, so the task has to look for itself."""
    task = worker.state.tasks[worker.get_current_task()]
    while task.state != "cancelled" and worker.status not in (Status.closing, Status.closed):
        try:
            return job.wait(_POLL_SECONDS)
        except TimeoutExpired:
            continue
    # The scheduler then gives the job to another worker, if a client still wants it.
    raise Reschedule
