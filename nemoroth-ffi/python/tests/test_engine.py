import os
import pickle
import subprocess
import sys
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from nemoroth import (
    Clock,
    Engine,
    EngineBusyError,
    Game,
    IllegalMoveError,
    InvalidNetworkError,
    Record,
    Score,
    Solver,
)

BUILT_IN = (Path(__file__).parents[3] / "nemoroth-search/src/network/built-in.nnue").read_bytes()


def run(script):
    command = [sys.executable, "-c", "from nemoroth import *\n" + script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    return done.returncode, done.stdout, done.stderr


def test_the_fools_mate_is_found_and_played_out():
    game = Record("1. Bd3 Gb6 2. Be5 Gd4").game()
    engine = Engine()
    assert engine.analyse(game, depth=10).score == Score(mate=-3)
    while best := engine.analyse(game, depth=10).best:
        game.push(best)
    assert str(game.outcome()) == "Black wins by checkmate"
    assert engine.analyse(game, depth=1).score is None


@pytest.mark.parametrize(
    "limit", [{"nodes": 500}, {"time": 0}, {"time": 0.01}, {"clock": Clock(0.2, 0.01, 10)}]
)
def test_each_limit_ends_a_search(limit):
    assert Engine().analyse(Game(), **limit).best in Game().legal_moves


@pytest.mark.parametrize(
    "limit",
    [{"depth": 0}, {"depth": 2**32 + 1}, {"nodes": -1}, {"time": float("nan")}, {"lines": 0}],
)
def test_a_bad_limit_is_named(limit):
    with pytest.raises(ValueError, match=next(iter(limit))):
        Engine().analyse(Game(), **limit)


@pytest.mark.parametrize(
    ("most", "action"),
    [
        (100, lambda number: Engine().analyse(Game(), depth=number)),
        (256, lambda number: Engine().analyse(Game(), depth=1, lines=number)),
        (256, lambda number: Engine(threads=number)),
        (65536, lambda number: Engine(hash_mb=number)),
        (10, lambda number: Engine(level=number)),
        (3000, lambda number: Engine(elo=number)),
        (100, lambda number: Solver().solve(Game(), within=number)),
        (65536, lambda number: Solver(memory_mb=number)),
    ],
)
def test_the_library_names_its_limits(most, action):
    with pytest.raises(ValueError, match=f" {most}, not {most + 1}"):
        action(most + 1)


@pytest.mark.parametrize(
    "option", [{"hash_mb": 0}, {"hash_mb": 2**40}, {"level": 11}, {"threads": 0}]
)
def test_a_bad_option_changes_nothing(option):
    engine = Engine()
    with pytest.raises(ValueError, match=next(iter(option))):
        engine.configure(**option)
    assert engine.options == Engine().options


def test_each_line_has_its_chance_of_winning():
    engine = Engine(threads=2)
    game = Game("8/8/8/8/8/8/h7/L7 w")
    assert engine.analyse(game, depth=3).winning_chance == 1
    game.push("a1a2")
    assert engine.analyse(game, depth=3).winning_chance is None
    for line in engine.analyse(Game(), depth=2, lines=35).lines:
        assert 0 < line.winning_chance < 1
        assert (line.winning_chance > 0.5) == (line.score > Score(cp=0))


def opinion(engine):
    engine.clear()
    return engine.analyse(Game(), depth=3, lines=5).lines


def test_a_network_is_used_copied_and_dropped(tmp_path):
    path = tmp_path / "blank.nnue"
    zeros = bytes(len(BUILT_IN) - 20)
    path.write_bytes(BUILT_IN[:16] + zlib.crc32(zeros).to_bytes(4, "little") + zeros)
    engine = Engine(network=path)
    usual = opinion(Engine())
    assert opinion(pickle.loads(pickle.dumps(engine))) == opinion(engine) != usual
    other = Engine(network=str(path))
    other.configure(network=None)
    path.write_bytes(BUILT_IN)
    engine.configure(network=path)
    assert opinion(engine) == opinion(other) == usual


def test_a_bad_network_changes_nothing(tmp_path):
    engine = Engine()
    path = tmp_path / "bad.nnue"
    with pytest.raises(OSError, match="cannot read"):
        Engine(network=path)
    path.write_bytes(BUILT_IN)
    for length in (1000, 2**36):
        os.truncate(path, length)
        with pytest.raises(InvalidNetworkError, match="damaged"):
            engine.configure(network=path, level=1)
    assert engine.options == Engine().options
    assert opinion(engine) == opinion(Engine())


def test_lines_and_root_moves():
    engine = Engine()
    scores = [line.score for line in engine.analyse(Game(), depth=4, lines=3).lines]
    assert len(scores) == 3
    assert scores == sorted(scores, reverse=True)
    result = engine.analyse(Game(), depth=3, root_moves=["a2a3"])
    assert (str(result.best), len(result.lines)) == ("a2a3", 1)
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(IllegalMoveError):
        engine.analyse(Game(), depth=3, root_moves=["a2a5"])


def test_a_seed_fixes_a_levels_choices():
    def choices(engine):
        return [engine.analyse(Game(), depth=2).best for _ in range(8)]

    engine = Engine(level=1, seed=0)
    assert choices(pickle.loads(pickle.dumps(engine))) == choices(engine)


def test_every_depth_is_reported_even_after_the_next_search():
    engine = Engine()
    seen = []
    search = engine.analysis(Game(), depth=6)
    result = search.wait()
    engine.clear()
    assert engine.analyse(Game(), depth=6, progress=seen.append).nodes == result.nodes
    assert [each.depth for each in seen] == [each.depth for each in search] == [1, 2, 3, 4, 5, 6]


def test_leaving_a_search_stops_it():
    engine = Engine()
    with engine.analysis(Game()) as search:
        next(search)
        for call in (engine.clear, lambda: engine.analyse(Game(), depth=1)):
            with pytest.raises(EngineBusyError):
                call()
    assert search.done()
    for _ in engine.analysis(Game()):
        break
    assert engine.analyse(Game(), depth=2).depth == 2


def test_an_old_search_leaves_the_next_alone():
    engine = Engine()
    old = engine.analysis(Game(), depth=2)
    assert old.wait().depth == 2
    with engine.analysis(Game()) as search:
        old.stop()
        assert old.done()
        del old
        assert [next(search).depth for _ in range(5)] == [1, 2, 3, 4, 5]
        assert not search.done()


def test_a_callbacks_exception_reaches_the_caller():
    engine = Engine()
    with pytest.raises(ZeroDivisionError):
        engine.analyse(Game(), progress=lambda so_far: 1 / (3 - so_far.depth))
    assert engine.analyse(Game(), depth=2).depth == 2


def test_two_threads_search_at_once_until_a_third_ends_them():
    engines = [Engine(), Engine()]
    together = threading.Barrier(3, timeout=120)

    def search(engine):
        return engine.analyse(Game(), progress=lambda so_far: so_far.depth == 5 and together.wait())

    with ThreadPoolExecutor() as pool:
        results = pool.map(search, engines)
        together.wait()
        engines[0].stop()
        engines[1].close()
        assert [result.depth >= 5 for result in results] == [True, True]
    with pytest.raises(ValueError, match="closed"):
        engines[1].clear()


def test_ctrl_c_interrupts_a_search():
    script = """
import signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
engine = Engine()
try:
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    engine.analyse(Game())
except KeyboardInterrupt:
    print(engine.analyse(Game(), depth=2).depth)
"""
    assert run(script) == (0, "2\n", "")


def test_the_interpreter_exits_during_searches():
    script = """
import threading
search = Engine().analysis(Game())
begun = threading.Event()
progress = {"progress": lambda so_far: begun.set()}
threading.Thread(target=Engine().analyse, args=[Game()], kwargs=progress, daemon=True).start()
begun.wait()
raise SystemExit(7)
"""
    assert run(script) == (7, "", "")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_used_engine_works_after_a_fork():
    script = """
import multiprocessing
engine = Engine()
def depth(limit):
    return engine.analyse(Game(), depth=limit).depth
depth(2)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(depth, [3, 4]))
"""
    assert run(script) == (0, "[3, 4]\n", "")


def test_the_later_of_a_rating_and_a_level_holds():
    engine = Engine(elo=350)
    assert engine.analyse(Game(), depth=4).depth == 1
    engine.configure(level=10)
    assert engine.options.elo is None
    assert engine.analyse(Game(), depth=4).depth == 4
