"""The one training loop: seeded, and resumable at the end of each round."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ilps.system import atomic_write
from ilps.training.recipe import Schedule

# A batch's arrays. The last has the axes [sentence, word, ...].
Example = tuple[NDArray[Any], ...]
Rounds = Callable[[np.random.Generator], Iterable[Example]]

Network = TypeVar("Network", bound=nn.Module)

CHECKPOINT_SECONDS = 20.0


@dataclass(frozen=True)
class Run:
    """What a step of training is given. `report` is told the share that is done."""

    name: str
    seed: int
    scratch: Path | None = None  # a folder that is kept until the step is done, for resuming
    report: Callable[[float], None] = lambda share: None

    def part(self, start: float, end: float) -> "Run":
        """The stretch of this run between two shares of its work."""
        scratch = self.scratch and self.scratch / str(start)
        return Run(self.name, self.seed, scratch, lambda s: self.report(start + s * (end - start)))


def fit(network: Network, rounds: Rounds, schedule: Schedule, run: Run) -> Network:
    """Train until `schedule.words` words are seen. `network.loss` sums over an example's words."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device).train()
    optimizers = _optimizers(network, schedule)
    parts: list[Any] = [network, *optimizers]
    dense = [p for part in optimizers[:2] for group in part.param_groups for p in group["params"]]
    seen, done_rounds, checkpoint = 0, 0, run.scratch and run.scratch / "checkpoint"
    if checkpoint and checkpoint.exists():
        seen, done_rounds, states = torch.load(checkpoint, device, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    saved_at = time.monotonic()
    while seen < schedule.words:
        # Seeding each round by its number makes a resumed run equal to an unbroken one.
        random = np.random.default_rng([run.seed, done_rounds])
        torch.manual_seed(random.integers(2**31))
        for example in rounds(random):
            seen += example[-1].shape[0] * example[-1].shape[1]
            share = min(1.0, seen / schedule.words)
            network.zero_grad()
            tensors = [torch.from_numpy(array).to(device) for array in example]
            (network.loss(*tensors) / schedule.batch_words).backward()  # type: ignore[operator]
            nn.utils.clip_grad_norm_(dense, 2.0, foreach=True)
            for optimizer in optimizers:
                for group in optimizer.param_groups:
                    group["lr"] = schedule.learning_rate * min(share / 0.02, 1 - share)
                optimizer.step()
            run.report(share)
            if share == 1:
                break
        done_rounds += 1
        if checkpoint and time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(checkpoint) as file:
                torch.save((seen, done_rounds, [part.state_dict() for part in parts]), file)
            saved_at = time.monotonic()
    return network.cpu().eval()


def _optimizers(network: nn.Module, schedule: Schedule) -> list[torch.optim.Optimizer]:
    """Muon for the encoder's matrices, SparseAdam for a large vocabulary, AdamW for the rest."""
    tables = [m.weight for m in network.modules() if isinstance(m, nn.Embedding) and m.sparse]
    matrices: list[Tensor] = []
    others: list[Tensor] = []
    for name, parameter in network.named_parameters():
        if not any(parameter is table for table in tables):
            (matrices if parameter.ndim == 2 and "layers." in name else others).append(parameter)
    rate, decay = schedule.learning_rate, schedule.weight_decay
    return [
        torch.optim.AdamW(others, rate, (0.9, 0.98), weight_decay=decay, fused=True),
        Muon(matrices, rate, decay),
        *(torch.optim.SparseAdam([table], rate) for table in tables),
    ]


class Muon(torch.optim.Optimizer):
    """For matrices. Steps are scaled to the size of AdamW's, so the two share a learning rate."""

    def __init__(self, matrices: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        by_shape: dict[torch.Size, list[Tensor]] = {}
        for matrix in matrices:
            by_shape.setdefault(matrix.shape, []).append(matrix)
        groups = [{"params": group} for group in by_shape.values()]
        super().__init__(groups, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            matrices = group["params"]
            gradients = torch.stack([matrix.grad for matrix in matrices])
            state = self.state[matrices[0]]
            momentum = state.setdefault("momentum", torch.zeros_like(gradients))
            momentum.lerp_(gradients, 0.07)
            updates = _orthogonalize(gradients.lerp_(momentum, 0.93))
            size = group["lr"] * 0.2 * max(matrices[0].shape) ** 0.5
            for matrix, update in zip(matrices, updates, strict=True):
                matrix.mul_(1 - group["lr"] * group["weight_decay"]).sub_(update, alpha=size)


def _orthogonalize(matrices: Tensor) -> Tensor:
    """Newton-Schulz iteration, on the Gram matrix of the short side."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonalize(matrices.mT).mT
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(4):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=3.4445)
    return matrices
