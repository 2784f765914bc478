"""Trains a network on shards of self-play games, and writes its file."""

import argparse
import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from network_file import BUCKETS, HIDDEN, INPUTS, LARGEST_OUTPUT, WORDS, Weights, check_target
from numpy.typing import NDArray
from samples import WHOLE, Batch, Samples
from torch import Tensor, nn
from torch.nn import functional

# The learning rate falls in a straight line, to this share of the first.
LAST_RATE = 0.01


class Lists(NamedTuple):
    """Lists of numbers laid end to end, as `embedding_bag` takes them."""

    members: Tensor
    starts: Tensor


class Bags:
    """Each side's features in a batch, listed by side and, for the gradient, by feature."""

    def __init__(self, batch: Batch) -> None:
        features = batch.features
        sizes = batch.feature_counts
        sides = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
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

    def loss(self, batch: Batch) -> float:
        """The cross-entropy of a batch. Where gradients are on, it also works them out."""
        bags = Bags(batch)
        weights = self.weights()
        table = weights.rows.flatten(1)
        sums = sum_rows(table, bags.by_side).requires_grad_()
        chances = torch.from_numpy(batch.chances.astype(np.float32)) / WHOLE
        buckets = torch.from_numpy(batch.buckets.astype(np.int64))
        loss = functional.binary_cross_entropy_with_logits(logits(weights, sums, buckets), chances)
        if torch.is_grad_enabled():
            torch.autograd.backward(loss)
            assert sums.grad is not None
            # Several times faster than embedding_bag's own gradient.
            torch.autograd.backward(table, sum_rows(sums.grad, bags.by_feature))
        return loss.item()


class MeanLoss:
    """Weighs each batch by its size, since the last of a stream is short."""

    def __init__(self) -> None:
        self.total = 0.0
        self.samples = 0

    def add(self, loss: float, batch: Batch) -> None:
        self.total += loss * len(batch.chances)
        self.samples += len(batch.chances)

    def __str__(self) -> str:
        return f"{self.total / self.samples:.5f}"


def train(model: Model, samples: Samples, epochs: int, rate: float, decay: float) -> None:
    shared = [parameter for parameter in model.parameters() if parameter is not model.rows]
    groups: list[dict[str, Any]]
    groups = [{"params": [model.rows], "weight_decay": decay}, {"params": shared}]
    optimiser = torch.optim.AdamW(groups, lr=rate, weight_decay=0.01, fused=True)
    for epoch in range(1, epochs + 1):
        trained = MeanLoss()
        progress = 0.0
        for batch in samples.shuffled(seed=epoch):
            done = (epoch - 1 + progress) / epochs
            for group in optimiser.param_groups:
                group["lr"] = rate * (1 - done * (1 - LAST_RATE))
            optimiser.zero_grad()
            trained.add(model.loss(batch), batch)
            optimiser.step()
            progress = int(batch.progress[0]) / WHOLE
        held_out = MeanLoss()
        with torch.no_grad():
            for batch in samples.held_out():
                held_out.add(model.loss(batch), batch)
        report = f"epoch {epoch}: {trained.samples} samples, loss {trained}, held out {held_out}"
        print(report, file=sys.stderr)


def samples_of(arguments: argparse.Namespace) -> Samples:
    encode = [arguments.lab, "encode", *arguments.shards]
    for name in ["hindsight", "discount"]:
        if (number := getattr(arguments, name)) is not None:
            encode.append(f"--{name}={number}")
    return Samples(encode)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path, help="the network file to write")
    parser.add_argument("shards", nargs="*", help="the games that `selfplay` wrote")
    parser.add_argument("--start", type=Path, help="the network to improve (default: random)")
    parser.add_argument("--epochs", type=int, default=3, help="0 writes the network untrained")
    parser.add_argument("--rate", type=float, default=0.003, help="the first learning rate")
    parser.add_argument("--decay", type=float, default=0.2, help="the rows' weight decay")
    parser.add_argument("--hindsight", type=float, help="see `nemoroth-lab encode --help`")
    parser.add_argument("--discount", type=float, help="see `nemoroth-lab encode --help`")
    parser.add_argument("--lab", default="nemoroth-lab", help="the command that reads the shards")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_intermixed_args()
    if arguments.epochs < 0:
        parser.error("--epochs must be 0 or more")
    if arguments.epochs > 0 and not arguments.shards:
        parser.error("name the network to write, and then the shards to learn from")
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    try:
        check_target(arguments.network, is_untrained=not (arguments.epochs or arguments.start))
        model = Model(Weights.read(arguments.start) if arguments.start else Weights.random())
        train(model, samples_of(arguments), arguments.epochs, arguments.rate, arguments.decay)
        model.weights().write(arguments.network)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
