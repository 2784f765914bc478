"""Trains a network on the samples of `nemoroth-lab encode`, and writes its file."""

import argparse
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from network_file import BUCKETS, HIDDEN, INPUTS, LARGEST_OUTPUT, WORDS, Weights, check_target
from numpy.typing import NDArray
from samples import SLOTS, UNUSED, SampleFile, Samples
from torch import Tensor, nn
from torch.nn import functional

# The other words of features are sets of squares.
WORDS_OF_COUNTS = [18, 19, 22, 23]
NUMBERS = np.arange(UNUSED + 1, dtype=np.uint16)
ON_SQUARE = (NUMBERS < INPUTS) & ~np.isin(NUMBERS // 64, WORDS_OF_COUNTS)
MIRRORED = np.where(ON_SQUARE, NUMBERS ^ 7, NUMBERS)


class Lists(NamedTuple):
    """Lists of numbers laid end to end, as `embedding_bag` takes them."""

    members: Tensor
    starts: Tensor


class Bags:
    """Each side's features in a batch, listed by side and, for the gradient, by feature."""

    def __init__(self, samples: Samples) -> None:
        slots = samples["features"].reshape(-1, SLOTS)
        used = slots != UNUSED
        features = slots[used]
        sizes = used.sum(axis=1)
        sides = np.repeat(np.arange(len(slots), dtype=np.int32), sizes)
        self.by_side = self.listed(features, sizes)
        order = np.argsort(features, kind="stable")
        self.by_feature = self.listed(sides[order], np.bincount(features, minlength=INPUTS))

    @staticmethod
    def listed(members: NDArray[Any], sizes: NDArray[Any]) -> Lists:
        starts = np.cumsum(sizes) - sizes
        return Lists(
            members=torch.from_numpy(members.astype(np.int32)),
            starts=torch.from_numpy(starts.astype(np.int32)),
        )


def sum_rows(table: Tensor, lists: Lists) -> Tensor:
    return functional.embedding_bag(lists.members, table.detach(), lists.starts, mode="sum")


def logits(weights: Weights, sums: Tensor, buckets: Tensor) -> Tensor:
    own, other = sums.view(-1, 2, 2, HIDDEN).unbind(dim=2)
    views = functional.hardtanh(own + other.flip(1) + weights.bias, 0, 1)
    squares = (views * views).flatten(1)
    every = functional.linear(squares, weights.outputs.flatten(1), weights.output_biases)
    return every.gather(1, buckets[:, None])[:, 0]


class Model(nn.Module):
    """The network in floating point, as changes to the weights that it starts from.

    So weight decay leads back to what an earlier network knew, and not to nothing.
    """

    def __init__(self, start: Weights) -> None:
        super().__init__()
        self.start = start
        self.rows = nn.Parameter(torch.zeros(WORDS, 8, 8, 2 * HIDDEN))
        # Rare features learn from their word and their rank, and rare buckets from all of them.
        self.by_word = nn.Parameter(torch.zeros(WORDS, 1, 1, 2 * HIDDEN))
        self.by_rank = nn.Parameter(torch.zeros(WORDS, 8, 1, 2 * HIDDEN))
        self.outputs = nn.Parameter(torch.zeros(BUCKETS, 2, HIDDEN))
        self.all_outputs = nn.Parameter(torch.zeros(2, HIDDEN))
        self.bias = nn.Parameter(start.bias.clone())
        self.output_biases = nn.Parameter(start.output_biases.clone())

    def weights(self) -> Weights:
        rows = (self.rows + (self.by_word + self.by_rank)).view(INPUTS, 2, HIDDEN)
        outputs = self.start.outputs + self.outputs + self.all_outputs
        outputs = outputs.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT)
        return Weights(self.start.rows + rows, self.bias, outputs, self.output_biases)

    def loss(self, samples: Samples) -> float:
        """The cross-entropy of a batch. Where gradients are on, it also works them out."""
        bags = Bags(samples)
        weights = self.weights()
        table = weights.rows.flatten(1)
        sums = sum_rows(table, bags.by_side).requires_grad_()
        chances = torch.from_numpy(samples["chance"].copy())
        buckets = torch.from_numpy(samples["bucket"].astype(np.int64))
        loss = functional.binary_cross_entropy_with_logits(logits(weights, sums, buckets), chances)
        if torch.is_grad_enabled():
            torch.autograd.backward(loss)
            assert sums.grad is not None
            # Several times faster than embedding_bag's own gradient.
            torch.autograd.backward(table, sum_rows(sums.grad, bags.by_feature))
        return loss.item()


def mirror_half(batch: Samples) -> None:
    """The rules know no left or right, so a mirror image is a new sample with the same answer."""
    batch["features"][::2] = MIRRORED.take(batch["features"][::2])


def train(model: Model, samples: SampleFile, epochs: int, rate: float, decay: float) -> None:
    shared = [parameter for parameter in model.parameters() if parameter is not model.rows]
    groups: list[dict[str, Any]]
    groups = [{"params": [model.rows], "weight_decay": decay}, {"params": shared}]
    optimiser = torch.optim.AdamW(groups, lr=rate, weight_decay=0.01, fused=True)
    steps = epochs * len(samples.trained)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, total_iters=steps)
    random = np.random.default_rng(0)
    for epoch in range(1, epochs + 1):
        losses = []
        for batch in samples.shuffled(random):
            mirror_half(batch)
            optimiser.zero_grad()
            losses.append(model.loss(batch))
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            held_out = [model.loss(samples.block(number)) for number in samples.held_out]
        report = f"epoch {epoch}: loss {np.mean(losses):.5f}, held out {np.mean(held_out):.5f}"
        print(report, file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="the file that `encode` wrote")
    parser.add_argument("network", type=Path, help="the network file to write")
    parser.add_argument("--start", type=Path, help="the network to improve (default: random)")
    parser.add_argument("--epochs", type=int, default=3, help="0 writes the network untrained")
    parser.add_argument("--rate", type=float, default=0.003, help="the first learning rate")
    parser.add_argument("--decay", type=float, default=0.2, help="the rows' weight decay")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.epochs < 0:
        parser.error("--epochs must be 0 or more")
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    try:
        check_target(arguments.network, is_untrained=not (arguments.epochs or arguments.start))
        model = Model(Weights.read(arguments.start) if arguments.start else Weights.random())
        if arguments.epochs > 0:
            samples = SampleFile(arguments.samples)
            train(model, samples, arguments.epochs, arguments.rate, arguments.decay)
        model.weights().write(arguments.network)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
