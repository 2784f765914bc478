"""Reads and writes network files, as weights in floating point."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

WORDS = 25
# The first words have a set of rows for each stance toward the enemy Ghast.
PLACEMENT_WORDS = 7
SETS = 5
# Each of a word's 64 inputs has a row for its own side's view, and one for the opponent's.
ROWS_PER_WORD = 2 * 64
COMMON_ROWS = WORDS * ROWS_PER_WORD
PLACEMENT_ROWS = PLACEMENT_WORDS * ROWS_PER_WORD
ROWS = COMMON_ROWS + (SETS - 1) * PLACEMENT_ROWS
HIDDEN = 128
BUCKETS = 8
MOVE_KINDS = 8
MOVE_FEATURES = 11
MOVE_ROWS = MOVE_KINDS * 1201
MOVE_UNITS = 16

HIDDEN_ONE = 255
OUTPUT_ONE = 64
CONTEXT_ONE = 1024
# The engine multiplies in 16 bits, which larger output weights would overflow.
LARGEST_OUTPUT = 127 / OUTPUT_ONE
MAGIC = b"NemorothNNUE"
VERSION = 3
HEADER_BYTES = 20


class EarlierShape(NamedTuple):
    rows: int
    buckets: int


EARLIER_SHAPES = {1: EarlierShape(2560, 1), 2: EarlierShape(3072, BUCKETS)}


@dataclass
class Weights:
    rows: Tensor
    bias: Tensor
    values: Tensor
    value_biases: Tensor
    # The rise, and the fall.
    swings: Tensor
    swing_biases: Tensor
    context: Tensor
    context_biases: Tensor
    move_rows: Tensor

    @staticmethod
    def random() -> "Weights":
        kinds = 0.5 + 0.1 * torch.randn(MOVE_KINDS, MOVE_UNITS)
        return Weights(
            rows=with_all_sets(0.02 * torch.randn(COMMON_ROWS, HIDDEN)),
            bias=torch.full((HIDDEN,), 0.3),
            values=0.1 * torch.randn(1, 2 * HIDDEN).repeat(BUCKETS, 1),
            value_biases=torch.zeros(BUCKETS),
            swings=torch.zeros(2, 2 * HIDDEN),
            swing_biases=torch.full((2,), 0.3),
            context=0.04 * torch.randn(MOVE_UNITS, 2 * HIDDEN),
            context_biases=torch.randn(MOVE_UNITS),
            move_rows=kinds.repeat_interleave(MOVE_ROWS // MOVE_KINDS, dim=0) / MOVE_FEATURES,
        )

    def parts(self) -> list[tuple[Tensor, int]]:
        """The weights in the file's order, each with what stands for 1 there."""
        return [
            (self.rows, HIDDEN_ONE),
            (self.bias, HIDDEN_ONE),
            (self.values, OUTPUT_ONE),
            (self.value_biases, OUTPUT_ONE),
            (self.swings, OUTPUT_ONE),
            (self.swing_biases, OUTPUT_ONE),
            (self.context, CONTEXT_ONE),
            (self.context_biases, HIDDEN_ONE),
            (self.move_rows, HIDDEN_ONE),
        ]

    @staticmethod
    def read(path: Path) -> "Weights":
        """An earlier version has no policy, which begins at random."""
        file = path.read_bytes()
        header = file[:HEADER_BYTES]
        body = file[HEADER_BYTES:]
        version = next((v for v in range(1, VERSION + 1) if header == heading(v, body)), None)
        if version is None:
            raise ValueError(f"{path} is damaged, or is no network file of a known version")
        numbers = torch.from_numpy(np.frombuffer(body, "<i2").astype(np.float32))
        weights = Weights.random()
        if version in EARLIER_SHAPES:
            weights.take_earlier(numbers, EARLIER_SHAPES[version])
            return weights
        stored = torch.split(numbers, [part.numel() for part, _ in weights.parts()])
        for (part, one), integers in zip(weights.parts(), stored, strict=True):
            part[:] = integers.view_as(part) / one
        return weights

    def take_earlier(self, numbers: Tensor, shape: EarlierShape) -> None:
        sizes = [shape.rows * HIDDEN, HIDDEN, shape.buckets * 2 * HIDDEN, shape.buckets]
        rows, bias, values, value_biases = torch.split(numbers, sizes)
        common = torch.zeros(COMMON_ROWS, HIDDEN)
        common[: shape.rows] = rows.view(-1, HIDDEN) / HIDDEN_ONE
        self.rows = with_all_sets(common)
        self.bias = bias / HIDDEN_ONE
        self.values[:] = values.view(-1, 2 * HIDDEN) / OUTPUT_ONE
        self.value_biases[:] = value_biases / OUTPUT_ONE

    def write(self, path: Path) -> None:
        numbers = torch.cat([part.detach().flatten() * one for part, one in self.parts()]).round()
        if not (numbers.abs() < 2**15).all():
            raise ValueError(f"the training has diverged, so {path} is not written")
        body = numbers.numpy().astype("<i2").tobytes()
        path.write_bytes(heading(VERSION, body) + body)


def with_all_sets(common: Tensor) -> Tensor:
    """All the rows, with the same placements in every set."""
    return torch.cat([common, *[common[:PLACEMENT_ROWS]] * (SETS - 1)])


def check_target(path: Path, *, is_untrained: bool) -> None:
    """Refuses a name before the training that would be lost, or that would replace other work."""
    if not path.parent.is_dir():
        raise ValueError(f"there is no folder {path.parent}")
    if path.exists():
        with path.open("rb") as file:
            if file.read(len(MAGIC)) != MAGIC:
                raise ValueError(f"{path} is no network file, so it is not replaced")
        if is_untrained:
            raise ValueError(f"{path} exists, and is not replaced by random weights")


def heading(version: int, body: bytes) -> bytes:
    return MAGIC + struct.pack("<II", version, zlib.crc32(body))
