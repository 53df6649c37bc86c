"""The one training loop: seeded, and resumable at the end of each round."""

import io
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ilps.corpus import atomic_write
from ilps.training.muon import Muon
from ilps.training.recipe import Schedule

# A batch's arrays. The last has the axes [sentence, word, ...].
Example = tuple[NDArray[Any], ...]
Rounds = Callable[[np.random.Generator], Iterable[Example]]

CHECKPOINT_SECONDS = 20.0


def fit(
    network: nn.Module,
    loss: Callable[..., Tensor],
    rounds: Rounds,
    schedule: Schedule,
    *,
    seed: int,
    checkpoint: Path | None = None,
    report: Callable[[float], None] = lambda share: None,
) -> None:
    """Train until `schedule.words` words are seen. `loss` sums over an example's words."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device).train()
    optimizers = _optimizers(network, schedule)
    parts: list[Any] = [network, *optimizers]
    dense = [p for part in optimizers[:2] for group in part.param_groups for p in group["params"]]
    seen = done_rounds = 0
    if checkpoint and checkpoint.exists():
        seen, done_rounds, states = torch.load(checkpoint, device, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    saved_at = time.monotonic()
    while seen < schedule.words:
        # Seeding each round by its number makes a resumed run equal to an unbroken one.
        random = np.random.default_rng([seed, done_rounds])
        torch.manual_seed(random.integers(2**31))
        for example in rounds(random):
            seen += example[-1].shape[0] * example[-1].shape[1]
            share = min(1.0, seen / schedule.words)
            network.zero_grad()
            tensors = [torch.from_numpy(array).to(device) for array in example]
            (loss(*tensors) / schedule.batch_words).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(dense, 2.0, foreach=True)
            for optimizer in optimizers:
                for group in optimizer.param_groups:
                    group["lr"] = schedule.learning_rate * min(share / 0.02, 1 - share)
                optimizer.step()
            report(share)
            if share == 1:
                break
        done_rounds += 1
        if checkpoint and time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            buffer = io.BytesIO()
            torch.save((seen, done_rounds, [part.state_dict() for part in parts]), buffer)
            with atomic_write(checkpoint) as file:
                file.write(buffer.getvalue())
            saved_at = time.monotonic()
    network.cpu().eval()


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
