"""Reads batches of samples from `nemoroth-lab encode`, which makes them from games as it goes."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

# What stands for 1 in a fraction.
WHOLE = 0xFFFF


class Lists(NamedTuple):
    """Lists of numbers, laid end to end."""

    members: Tensor
    sizes: Tensor

    def sum_rows(self, table: Tensor) -> Tensor:
        starts = self.sizes.cumsum(dim=0, dtype=torch.int32) - self.sizes
        return functional.embedding_bag(self.members, table.detach(), starts, mode="sum")

    def padded_to(self, count: int) -> "Lists":
        return Lists(self.members, functional.pad(self.sizes, (0, count - len(self.sizes))))


class Bags(NamedTuple):
    """The rows in each bag and, for the gradient, the bags that have each row."""

    by_bag: Lists
    by_row: Lists


class Batch(NamedTuple):
    """`src/learning/batch.rs` describes the fields."""

    progress: float
    views: Bags
    moves: Bags
    buckets: Tensor
    chances: Tensor
    searched: Tensor
    quiet: Tensor
    compelled: Tensor
    move_counts: Tensor

    @staticmethod
    def read(progress: Tensor, rest: Iterator[Tensor]) -> "Batch":
        def bags() -> Bags:
            return Bags(Lists(next(rest), next(rest)), Lists(next(rest), next(rest)))

        return Batch(
            progress=int(progress) / WHOLE,
            views=bags(),
            moves=bags(),
            buckets=next(rest).long(),
            chances=next(rest) / WHOLE,
            searched=next(rest) / WHOLE,
            quiet=next(rest).float(),
            compelled=next(rest).float(),
            move_counts=next(rest).long(),
        )


def fields(stream: IO[bytes]) -> Iterator[Tensor]:
    while length := stream.read(4):
        count = int.from_bytes(length, "little")
        numbers = np.frombuffer(stream.read(2 * count), "<u2", count)
        yield torch.from_numpy(numbers.astype(np.int32))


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
            stream = fields(encoder.stdout)
            for progress in stream:
                yield Batch.read(progress, stream)
                count += 1
        if encoder.returncode != 0:
            raise ValueError("the shards could not be read")
        if count == 0:
            raise ValueError("the shards must hold at least two games")
