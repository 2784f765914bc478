"""Trains a network on shards of self-play games, and writes its file."""

import argparse
import sys
from pathlib import Path

import torch
from model import GAMES, SIZES, Losses, Model
from network_file import Weights, check_target
from samples import Samples

# The learning rate rises over this share of the training. Then it falls in a straight line, to
# this share of its peak.
WARM_UP = 0.02
LAST_RATE = 0.01
# The policy's learning rate, as a multiple of the value's.
POLICY_RATE = 16


def share_of_rate(done: float) -> float:
    return min(0.1 + done / WARM_UP, 1 - done * (1 - LAST_RATE))


def train(model: Model, samples: Samples, epochs: int, rate: float, decay: float) -> None:
    grouped = {*model.of_inputs(), *model.of_policy()}
    optimiser = torch.optim.AdamW(
        [
            {"params": model.of_inputs(), "peak": rate, "weight_decay": decay},
            {"params": model.of_policy(), "peak": rate * POLICY_RATE},
            {"params": [each for each in model.parameters() if each not in grouped], "peak": rate},
        ],
        eps=1e-9,
        weight_decay=0.01,
        fused=True,
    )
    for epoch in range(1, epochs + 1):
        trained = Losses()
        progress = 0.0
        for batch in samples.shuffled(seed=epoch):
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * share_of_rate((epoch - 1 + progress) / epochs)
            optimiser.zero_grad()
            trained.add(model.losses(batch))
            optimiser.step()
            progress = batch.progress
        held_out = Losses()
        with torch.no_grad():
            for batch in samples.held_out():
                held_out.add(model.losses(batch))
        print(f"epoch {epoch}: {trained.valued:.0f} samples, {trained}", file=sys.stderr)
        print(f"held out: {held_out}", file=sys.stderr)


def samples_of(arguments: argparse.Namespace) -> Samples:
    encode = [arguments.lab, "encode", *arguments.shards]
    if arguments.sizes:
        encode.append("--sizes")
    for name in ["hindsight", "discount"]:
        if (number := getattr(arguments, name)) is not None:
            encode.append(f"--{name}={number}")
    return Samples(encode)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path, help="the network file to write")
    parser.add_argument("shards", nargs="*", help="the games that `selfplay` wrote")
    parser.add_argument("--start", type=Path, help="the network to improve (default: random)")
    parser.add_argument("--sizes", action="store_true", help="the shards are from `sizes`")
    parser.add_argument("--epochs", type=int, default=3, help="0 writes the network untrained")
    parser.add_argument("--rate", type=float, default=0.003, help="the highest learning rate")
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
        start = Weights.read(arguments.start) if arguments.start else Weights.random()
        model = Model(start, SIZES if arguments.sizes else GAMES)
        train(model, samples_of(arguments), arguments.epochs, arguments.rate, arguments.decay)
        model.weights().write(arguments.network)
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
