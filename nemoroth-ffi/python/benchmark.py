"""Measures the package beside the command line, python-chess and PettingZoo's chess.

It needs Linux, and `pip install . pettingzoo chess pygame`. Run it with `python -I`, or the
sources beside it hide the installed package.
"""

import argparse
import importlib
import json
import mmap
import random
import subprocess
import timeit
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np

import nemoroth
import nemoroth.pettingzoo

NODES = 1_000_000


def command_line_rate(binary: str) -> float:
    command = [binary, "analyse", "--nodes", str(NODES), "--json"]
    report = json.loads(subprocess.check_output(command))
    return float(report["nodes"] / report["seconds"])


def package_rate() -> float:
    """Timed from outside the call, so that all of the package's overhead counts."""
    engine = nemoroth.Engine()
    game = nemoroth.Game()
    start = perf_counter()
    return engine.analyse(game, nodes=NODES).nodes / (perf_counter() - start)


def random_plies_rate(new_game: Callable[[], Any]) -> float:
    choose = random.Random(1).choice
    plies = 0
    start = perf_counter()
    while plies < 10_000:
        game = new_game()
        for _ in range(200):
            if not (moves := list(game.legal_moves)):
                break
            game.push(choose(moves))
            plies += 1
    return plies / (perf_counter() - start)


def batch_rate(size: int) -> float:
    """Random games, with planes and masks. The time taken to choose the moves does not count."""
    batch = nemoroth.learning.Batch(size)
    generator = np.random.default_rng(1)
    masks = np.asarray(batch.masks).view(bool)
    seconds = 0.0
    rounds = 500
    for _ in range(rounds):
        games, indices = np.divmod(np.flatnonzero(masks), masks.shape[1])
        counts = np.bincount(games)
        chosen = indices[counts.cumsum() - 1 - generator.integers(counts)]
        start = perf_counter()
        batch.step(chosen)
        seconds += perf_counter() - start
    return size * rounds / seconds


def environment_rate(env: Any) -> float:
    """PettingZoo's usual loop, with a random legal action."""
    choose = random.Random(1).choice
    steps = 0
    start = perf_counter()
    while steps < 2000:
        env.reset()
        for _ in env.agent_iter():
            seen, _, has_ended, is_cut_off, _ = env.last()
            legal = np.flatnonzero(seen["action_mask"].view(bool))
            env.step(None if has_ended or is_cut_off else choose(legal.tolist()))
            steps += 1
    return steps / (perf_counter() - start)


def compare(what: str, ours: Callable[[], float], theirs: Callable[[], float], runs: int) -> None:
    pairs = [(ours(), theirs()) for _ in range(runs)]
    first, second = map(median, zip(*pairs, strict=True))
    ratio = median(one / other for one, other in pairs)
    print(f"{what}: {first:,.0f} against {second:,.0f}; median ratio {ratio:.2f}")


def resident_kib() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE // 1024


def cycle(times: int) -> None:
    """Makes and frees games; every hundredth time also an error, a record and a used engine."""
    for index in range(times):
        game = nemoroth.Game()
        if index % 100 == 0:
            game.is_legal("e7e6")
            nemoroth.Record("1. Bd3 Gb6").game()
            nemoroth.Engine(hash_mb=1).analyse(game, depth=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of the nemoroth command")
    parser.add_argument("--runs", type=int, default=15, help="alternating pairs of runs")
    arguments = parser.parse_args()
    # First, before freed hash tables leave room in the heap that could hide a leak.
    cycle(10_000)
    before = resident_kib()
    cycle(1_000_000)
    print(f"resident KiB around a million cycles: {before:,} before, {resident_kib():,} after")
    chess = importlib.import_module("chess")
    compare(
        "nodes a second, beside the command line",
        package_rate,
        lambda: command_line_rate(arguments.binary),
        arguments.runs,
    )
    compare(
        f"random plies a second, beside python-chess {chess.__version__}",
        lambda: random_plies_rate(nemoroth.Game),
        lambda: random_plies_rate(chess.Board),
        arguments.runs,
    )
    chess_env = importlib.import_module("pettingzoo.classic.chess_v6").env()
    compare(
        "PettingZoo steps a second, beside its chess",
        lambda: environment_rate(nemoroth.pettingzoo.env()),
        lambda: environment_rate(chess_env),
        arguments.runs,
    )
    for size in 64, 256, 4096:
        rate = median(batch_rate(size) for _ in range(3))
        print(f"steps a second in a batch of {size}: {rate:,.0f}")
    calls = median(timeit.repeat(nemoroth.Game().pieces, number=10_000))
    print(f"microseconds for pieces(): {100 * calls:.1f}")


if __name__ == "__main__":
    main()
