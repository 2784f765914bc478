"""Jobs on Dask workers on loopback, which are killed and interrupted, as are their clients."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest

import nemoroth
from nemoroth import cluster

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")
# Dask leaves sockets of a killed worker to the garbage collector.
pytestmark = pytest.mark.filterwarnings("ignore")

# A game of self-play. It notes its worker, and waits at a gate so that the kill finds it at work.
JOB = """
import pathlib, sys, time, nemoroth, psutil
seed = int(sys.argv[1])
marks = pathlib.Path(sys.argv[2])
(marks / f"{seed}-{psutil.Process().parent().ppid()}").touch()
while not (marks / "gate").exists():
    time.sleep(0.02)
game = nemoroth.Game()
engine = nemoroth.Engine(level=1, seed=seed)
for _ in range(4):
    game.push(engine.analyse(game, depth=1).best)
pathlib.Path("game.pgn").write_text(str(nemoroth.Record.from_game(game)))
print(seed)
"""


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with (
        distributed.LocalCluster(dashboard_address="127.0.0.1:0", **options) as local,
        distributed.Client(local) as client,
    ):
        yield client


def test_a_killed_worker_loses_no_job_and_none_is_counted_twice(client, tmp_path):
    marks = tmp_path / "marks"
    folder = tmp_path / "results"
    marks.mkdir()
    command = [sys.executable, "-c", JOB, "{}", str(marks)]
    seeds = [*range(1, 7), 3]
    with ThreadPoolExecutor() as pool:
        running = pool.submit(lambda: list(cluster.run(client, command, seeds, folder)))
        while len(started := list(marks.iterdir())) < 2 and not running.done():
            time.sleep(0.02)
        seed, worker = started[0].name.split("-")
        os.kill(int(worker), signal.SIGKILL)
        (marks / "gate").touch()
        results = running.result()
    assert sorted(item for item, _ in results) == list("123456")
    assert sorted(folder.iterdir()) == sorted(place for _, place in results)
    assert len(list(marks.glob(f"{seed}-*"))) == 2
    for item, place in results:
        assert (place / "stdout").read_text().strip() == item
        assert len(nemoroth.Record((place / "game.pgn").read_text()).game().move_stack) == 4
    runs = set(marks.iterdir())
    assert sorted(cluster.run(client, command, seeds, folder)) == sorted(results)
    assert set(marks.iterdir()) == runs


def test_a_failed_job_is_reported_and_the_others_are_kept(client, tmp_path):
    job = [sys.executable, "-c", "print(1 / {})"]
    command = [sys.executable, "-m", "nemoroth.cluster", client.scheduler.address, tmp_path, *job]
    done = subprocess.run(command, input="0\r\n\n4\n", capture_output=True, text=True)
    assert done.returncode == 1
    assert "error: 0: status 1" in done.stderr
    assert [path.read_text().strip() for path in tmp_path.glob("*/stdout")] == ["0.25"]


def test_a_missing_program_is_named(client, tmp_path):
    [(_, failure)] = cluster.run(client, ["no-such-program-{}"], [1], tmp_path)
    assert "cannot start no-such-program-1" in str(failure)


# It has a child in another session, as a match has its engines. Ctrl-C ends it with status 0, as it
# does a search. The item 0 ends at once, and the others at a gate.
LONG_JOB = """
import os, pathlib, signal, subprocess, sys, time
marks = pathlib.Path(sys.argv[2])
signal.signal(signal.SIGINT, lambda *_: sys.exit(0))
if sys.argv[1] != "0" and not (marks / "gate").exists():
    child = subprocess.Popen(["sleep", "600"], start_new_session=True)
    (marks / f"pids-{os.getpid()}-{child.pid}").touch()
    child.wait()
print("whole")
"""
SCHEDULER_WITHOUT_THE_PACKAGE = """
import sys
sys.modules["nemoroth"] = None
from distributed.cli.dask_scheduler import main
main()
"""


def wait_until(condition):
    """The limit only keeps a failure from hanging."""
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.02)
    pytest.fail("it never happened")


def started_processes(marks):
    [mark] = wait_until(lambda: list(marks.glob("pids-*")))
    return [psutil.Process(int(pid)) for pid in mark.name.split("-")[1:]]


def have_ended(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


@pytest.fixture
def start(tmp_path):
    """Starts Python in a process group of its own, as a terminal does."""
    with ExitStack() as running:

        def start(*arguments, **options):
            command = [sys.executable, *arguments]
            process = subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **options)
            running.enter_context(process)
            running.callback(process.kill)
            return process

        yield start


def submit_long_job(start, address, marks):
    job = sys.executable, "-c", LONG_JOB, "{}", marks
    submitter = start("-m", "nemoroth.cluster", address, "results", *job, stdin=subprocess.PIPE)
    submitter.stdin.write(b"1\n")
    submitter.stdin.close()
    return submitter


@pytest.mark.parametrize("cause", [signal.SIGINT, signal.SIGKILL])
def test_a_job_ends_with_its_client(client, start, tmp_path, cause):
    submitter = submit_long_job(start, client.scheduler.address, tmp_path)
    job = started_processes(tmp_path)
    submitter.send_signal(cause)
    assert submitter.wait() == (130 if cause == signal.SIGINT else -cause)
    wait_until(lambda: have_ended(job))
    assert not list(tmp_path.glob("results/*"))


def test_a_job_that_is_sent_ctrl_c_is_not_cut_short(client, start, tmp_path):
    submitter = submit_long_job(start, client.scheduler.address, tmp_path)
    job, child = started_processes(tmp_path)
    job.send_signal(signal.SIGINT)
    child.kill()
    assert submitter.wait() == 0
    assert [path.read_text() for path in tmp_path.glob("results/*/stdout")] == ["whole\n"]


def test_a_job_ends_with_its_iterator(client, tmp_path):
    command = [sys.executable, "-c", LONG_JOB, "{}", str(tmp_path)]
    results = cluster.run(client, command, [0, 1], tmp_path / "results")
    assert next(results)[0] == "0"
    job = started_processes(tmp_path)
    results.close()
    wait_until(lambda: have_ended(job))


@pytest.mark.parametrize("cause", [signal.SIGINT, signal.SIGKILL])
def test_a_job_ends_with_its_worker_and_the_next_does_it_whole(start, tmp_path, cause):
    options = "--host=127.0.0.1", "--dashboard-address=127.0.0.1:0"
    file = tmp_path / "scheduler.json"
    start("-c", SCHEDULER_WITHOUT_THE_PACKAGE, *options, "--port=0", f"--scheduler-file={file}")
    with distributed.Client(scheduler_file=file) as client:
        address = client.scheduler.address
    worker = "-m", "distributed.cli.dask_worker", address, "--no-nanny", *options
    first = start(*worker)
    submitter = submit_long_job(start, address, tmp_path)
    job = started_processes(tmp_path)
    os.killpg(first.pid, cause)
    wait_until(lambda: have_ended(job))
    (tmp_path / "gate").touch()
    start(*worker)
    assert submitter.wait() == 0
    assert [path.read_text() for path in tmp_path.glob("results/*/stdout")] == ["whole\n"]
