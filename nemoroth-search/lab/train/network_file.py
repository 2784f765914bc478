"""Reads and writes network files, as weights in floating point."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

WORDS = 24
HIDDEN = 128
BUCKETS = 8
INPUTS = 64 * WORDS
HIDDEN_ONE = 255
OUTPUT_ONE = 64
# The engine multiplies in 16 bits, which larger output weights would overflow.
LARGEST_OUTPUT = 127 / OUTPUT_ONE
MAGIC = b"NemorothNNUE"
VERSION = 2
HEADER_BYTES = 20


class Shape(NamedTuple):
    inputs: int
    hidden: int
    buckets: int


SHAPES_BY_VERSION = {1: Shape(1280, 128, 1), VERSION: Shape(INPUTS, HIDDEN, BUCKETS)}


@dataclass
class Weights:
    rows: Tensor
    bias: Tensor
    outputs: Tensor
    output_biases: Tensor

    @staticmethod
    def random() -> "Weights":
        return Weights(
            rows=0.02 * torch.randn(INPUTS, 2, HIDDEN),
            bias=torch.full((HIDDEN,), 0.3),
            outputs=0.1 * torch.randn(1, 2, HIDDEN).repeat(BUCKETS, 1, 1),
            output_biases=torch.zeros(BUCKETS),
        )

    @staticmethod
    def read(path: Path) -> "Weights":
        """An older network is widened without changing its values."""
        file = path.read_bytes()
        header = file[:HEADER_BYTES]
        body = file[HEADER_BYTES:]
        version = next((v for v in SHAPES_BY_VERSION if header == heading(v, body)), None)
        if version is None:
            raise ValueError(f"{path} is damaged, or is no network file of a known version")
        inputs, hidden, buckets = SHAPES_BY_VERSION[version]
        numbers = torch.from_numpy(np.frombuffer(body, "<i2").astype(np.float32))
        sizes = [inputs * 2 * hidden, hidden, buckets * 2 * hidden, buckets]
        rows, bias, outputs, output_biases = torch.split(numbers, sizes)
        # New units keep their random inputs, or they would all learn the same.
        weights = Weights.random()
        weights.rows[:, :, :hidden] = 0
        weights.rows[:inputs, :, :hidden] = rows.view(inputs, 2, hidden) / HIDDEN_ONE
        weights.bias[:hidden] = bias / HIDDEN_ONE
        weights.outputs[:] = 0
        weights.outputs[:, :, :hidden] = outputs.view(buckets, 2, hidden) / OUTPUT_ONE
        weights.output_biases[:] = output_biases / OUTPUT_ONE
        return weights

    def write(self, path: Path) -> None:
        parts = [self.rows * HIDDEN_ONE, self.bias * HIDDEN_ONE]
        parts += [self.outputs * OUTPUT_ONE, self.output_biases * OUTPUT_ONE]
        numbers = torch.cat([part.detach().flatten() for part in parts]).round()
        if not numbers.isfinite().all():
            raise ValueError(f"the training has diverged, so {path} is not written")
        body = numbers.numpy().astype("<i2").tobytes()
        path.write_bytes(heading(VERSION, body) + body)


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
