"""Streams the samples of `nemoroth-lab encode` from their file, in shuffled batches."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SLOTS = 64
UNUSED = 0xFFFF
SAMPLE = np.dtype([("features", "<u2", (2, SLOTS)), ("chance", "<f4"), ("bucket", "<u4")])
BATCH = 2048
# The file is read in blocks of one batch's length, of which so many are shuffled together.
BLOCKS_IN_MEMORY = 512
# Every so manyth block is kept from training. Samples come game by game, so its games are unseen.
HELD_OUT_STEP = 40

Samples = NDArray[np.void]


class SampleFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        count, rest = divmod(path.stat().st_size, SAMPLE.itemsize)
        if rest:
            raise ValueError(f"{path} is cut off, or is not from `nemoroth-lab encode`")
        if count <= BATCH:
            raise ValueError(f"{path} must hold over {BATCH} samples from `nemoroth-lab encode`")
        blocks = np.arange(-(-count // BATCH))
        self.held_out = blocks[::HELD_OUT_STEP]
        self.trained = np.setdiff1d(blocks, self.held_out)

    def block(self, number: int) -> Samples:
        return np.fromfile(self.path, SAMPLE, BATCH, offset=number * BATCH * SAMPLE.itemsize)

    def shuffled(self, random: np.random.Generator) -> Iterator[Samples]:
        """One pass over the samples that are not held out."""
        order = random.permutation(self.trained)
        for blocks in np.array_split(order, -(-len(order) // BLOCKS_IN_MEMORY)):
            pool = np.concatenate([self.block(number) for number in blocks])
            for batch in np.array_split(random.permutation(len(pool)), len(blocks)):
                yield pool.take(batch)
