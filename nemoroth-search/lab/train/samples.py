"""Reads batches of samples from `nemoroth-lab encode`, which makes them from games as it goes."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

# What stands for 1 in a fraction.
WHOLE = 0xFFFF

Numbers = NDArray[np.uint16]


class Batch(NamedTuple):
    """`src/learning/batch.rs` describes the fields."""

    progress: Numbers
    features: Numbers
    feature_counts: Numbers
    buckets: Numbers
    chances: Numbers


def fields(stream: IO[bytes]) -> Iterator[Numbers]:
    while length := stream.read(4):
        count = int.from_bytes(length, "little")
        yield np.frombuffer(stream.read(2 * count), "<u2", count)


@dataclass
class Samples:
    # The command that streams them.
    encode: list[str]

    def shuffled(self, seed: int) -> Iterator[Batch]:
        """One pass over the games that are not held out."""
        return self.batches(f"--seed={seed}")

    def held_out(self) -> Iterator[Batch]:
        return self.batches("--held-out")

    def batches(self, option: str) -> Iterator[Batch]:
        count = 0
        with subprocess.Popen([*self.encode, option], stdout=subprocess.PIPE) as encoder:
            assert encoder.stdout is not None
            parts = []
            for field in fields(encoder.stdout):
                parts.append(field)
                if len(parts) == len(Batch._fields):
                    yield Batch(*parts)
                    parts = []
                    count += 1
        if encoder.returncode != 0:
            raise ValueError("the shards could not be read")
        if count == 0:
            raise ValueError("the shards must hold at least two games")
