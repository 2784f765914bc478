"""The network in floating point, with its losses and their gradients."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import torch
from network_file import (
    HIDDEN,
    LARGEST_OUTPUT,
    MOVE_FEATURES,
    MOVE_KINDS,
    MOVE_UNITS,
    WORDS,
    Weights,
    with_all_sets,
)
from samples import Bags, Batch
from torch import Tensor, nn
from torch.nn import functional

# The share of searches that end within a position's rise, and within its fall.
SWING_QUANTILE = 0.9
# A search that finds a mate counts as a swing of so many logits.
LARGEST_SWING = 4.0
# An error in a size counts by its square up to so many logits (Huber loss).
LARGEST_SIZE_ERROR = 2.0


def chance_loss(values: Tensor, batch: Batch) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        values, batch.chances, weight=batch.quiet, reduction="sum"
    )


def size_loss(values: Tensor, batch: Batch) -> Tensor:
    """Unlike a chance, a size matters most where the lead is greatest."""
    targets = torch.logit(batch.chances, eps=1e-4)
    return functional.smooth_l1_loss(values, targets, reduction="sum", beta=LARGEST_SIZE_ERROR)


class Lesson(NamedTuple):
    """What a network learns."""

    value_loss: Callable[[Tensor, Batch], Tensor]
    # How hard the other outputs pull on the hidden layer, where the value pulls with 1.
    swing_pull: float
    policy_pull: float


GAMES = Lesson(chance_loss, swing_pull=0.02, policy_pull=0.01)
SIZES = Lesson(size_loss, swing_pull=0.05, policy_pull=0.03)


@dataclass
class Losses:
    """Sums over samples, with the numbers of those."""

    value: float = 0.0
    valued: float = 0.0
    policy: float = 0.0
    ranked_first: int = 0
    ranked: int = 0

    def add(self, other: "Losses") -> None:
        for name, number in vars(other).items():
            setattr(self, name, getattr(self, name) + number)

    def __str__(self) -> str:
        first = self.ranked_first / self.ranked
        policy = self.policy / self.ranked
        value = self.value / max(self.valued, 1)
        return f"best move first {first:.1%}, policy {policy:.3f}, value {value:.5f}"


class Sums:
    """The sum of each bag's rows. Its gradient is several times faster than embedding_bag's own."""

    def __init__(self, table: Tensor, bags: Bags) -> None:
        self.table = table
        self.bags = bags
        self.sums = bags.by_bag.sum_rows(table).requires_grad_()

    def pass_gradient_on(self) -> None:
        assert self.sums.grad is not None
        by_row = self.bags.by_row.padded_to(len(self.table))
        torch.autograd.backward(self.table, by_row.sum_rows(self.sums.grad))


class Model(nn.Module):
    """It holds changes to the weights that it starts from.

    So weight decay leads back to what an earlier network knew, and not to nothing.
    """

    def __init__(self, start: Weights, lesson: Lesson) -> None:
        super().__init__()
        self.start = start
        self.lesson = lesson

        def zeros(*shape: int) -> nn.Parameter:
            return nn.Parameter(torch.zeros(shape))

        self.rows = zeros(*start.rows.shape)
        # A rare input also learns from the other sets, from its rank and from its word.
        self.by_input = zeros(WORDS, 8, 8, 2 * HIDDEN)
        self.by_rank = zeros(WORDS, 8, 1, 2 * HIDDEN)
        self.by_word = zeros(WORDS, 1, 1, 2 * HIDDEN)
        self.values = zeros(*start.values.shape)
        self.all_values = zeros(2 * HIDDEN)
        self.move_rows = zeros(*start.move_rows.shape)
        self.by_kind = zeros(MOVE_KINDS, 1, MOVE_UNITS)
        self.bias = nn.Parameter(start.bias.clone())
        self.value_biases = nn.Parameter(start.value_biases.clone())
        self.swings = nn.Parameter(start.swings.clone())
        self.swing_biases = nn.Parameter(start.swing_biases.clone())
        self.context = nn.Parameter(start.context.clone())
        self.context_biases = nn.Parameter(start.context_biases.clone())

    def of_inputs(self) -> list[nn.Parameter]:
        return [self.rows, self.by_input]

    def of_policy(self) -> list[nn.Parameter]:
        return [self.move_rows, self.by_kind, self.context, self.context_biases]

    def weights(self) -> Weights:
        shared = (self.by_input + (self.by_rank + self.by_word)).view(-1, HIDDEN)
        values = self.start.values + self.values + self.all_values
        move_rows = (self.start.move_rows + self.move_rows).view(MOVE_KINDS, -1, MOVE_UNITS)
        return Weights(
            rows=self.start.rows + self.rows + with_all_sets(shared),
            bias=self.bias,
            values=values.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT),
            value_biases=self.value_biases,
            swings=self.swings.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT),
            swing_biases=self.swing_biases,
            context=self.context,
            context_biases=self.context_biases,
            move_rows=(move_rows + self.by_kind / MOVE_FEATURES).view(-1, MOVE_UNITS),
        )

    def losses(self, batch: Batch) -> Losses:
        """Where gradients are on, it also works them out."""
        weights = self.weights()
        views = Sums(weights.rows, batch.views)
        moves = Sums(weights.move_rows, batch.moves)
        # In place, since a pass over the hidden layer costs as much as its arithmetic.
        with torch.no_grad():
            views.sums += weights.bias
        hidden = functional.hardtanh(views.sums, 0, 1).view(-1, 2 * HIDDEN)

        outputs = functional.linear(
            hidden.square(),
            torch.cat([weights.values, weights.swings]),
            torch.cat([weights.value_biases, weights.swing_biases]),
        )
        values = outputs.gather(1, batch.buckets[:, None])[:, 0]
        value_loss = self.lesson.value_loss(values, batch)
        swing_loss = quantile_loss(outputs[:, -2:], values.detach(), batch)
        logits = move_logits(weights, hidden, moves.sums, batch.move_counts)
        policy_loss = -logits.log_softmax(dim=1)[:, 0].sum()

        if torch.is_grad_enabled():
            loss = (value_loss + self.lesson.swing_pull * swing_loss) / len(values)
            torch.autograd.backward(loss + self.lesson.policy_pull * policy_loss / len(logits))
            views.pass_gradient_on()
            moves.pass_gradient_on()
            assert views.sums.grad is not None
            self.bias.grad = views.sums.grad.sum(dim=0)
        return Losses(
            value=value_loss.item(),
            valued=batch.quiet.sum().item(),
            policy=policy_loss.item(),
            ranked_first=int((logits[:, 0] > logits[:, 1:].amax(dim=1)).sum()),
            ranked=len(logits),
        )


def quantile_loss(swings: Tensor, values: Tensor, batch: Batch) -> Tensor:
    """It is least where the rise and the fall cover their share of the searches (pinball loss)."""
    change = (torch.logit(batch.searched, eps=1e-4) - values).clamp(-LARGEST_SWING, LARGEST_SWING)
    excess = torch.stack([change, -change], dim=1) - swings
    loss = torch.maximum(SWING_QUANTILE * excess, (SWING_QUANTILE - 1) * excess)
    return (loss.sum(dim=1) * (1 - batch.compelled)).sum()


def move_logits(weights: Weights, hidden: Tensor, move_sums: Tensor, counts: Tensor) -> Tensor:
    """A row for each sample that has its moves, filled up with impossible ones."""
    contexts = functional.linear(hidden[: len(counts)], weights.context, weights.context_biases)
    samples = torch.repeat_interleave(counts)
    logits = (functional.hardtanh(move_sums, 0, 1) * contexts.index_select(0, samples)).sum(dim=1)
    places = torch.arange(len(samples)) - (counts.cumsum(dim=0) - counts)[samples]
    table = torch.full((len(counts), int(counts.max()) + 1), -1e9)
    return table.index_put((samples, places), logits)
