"""The training loop: progress bars, checks on development data, early stopping and resumable checkpoints."""

import json
import math
import os
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from tqdm import tqdm

from graphdb.errors import ZavhozError

B = TypeVar("B")
B_co = TypeVar("B_co", covariant=True)
LAST, BEST = "last.safetensors", "best.safetensors"


class Batches(Protocol[B_co]):
    def __len__(self) -> int: ...
    def batches(self, epoch: int, skip: int = 0) -> Iterator[B_co]: ...


@dataclass(frozen=True)
class Schedule:
    epochs: int = 4
    learning_rate: float = 2e-3
    weight_decay: float = 0.05
    checks: int = 20
    """How many times in the whole run to check on development data and save."""
    patience: int = 8
    """Stop after this many checks with no gain."""
    seed: int = 0


@dataclass
class Progress:
    step: int = 0
    best: float = -1.0
    checks_since_best: int = 0


@dataclass(frozen=True)
class Objective(Generic[B]):
    model: nn.Module
    loss: Callable[[B], tuple[Tensor, int, int]]
    """The batch's loss, how many of its examples came out right, and how many it has."""
    description: dict[str, Any]
    """What a checkpoint carries besides the weights."""
    watch: Callable[[int], None] = lambda step: None
    """Called at each check, for measurements of the caller's own."""


def write_checkpoint(path: Path, tensors: dict[str, Tensor], description: dict[str, Any]) -> None:
    """An interrupted write leaves the earlier file whole."""
    draft = path.with_suffix(".part")
    save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, draft, {"json": json.dumps(description)})
    draft.replace(path)


def read_checkpoint(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    try:
        with safe_open(path, "pt") as file:
            return {name: file.get_tensor(name) for name in file.keys()}, json.loads(file.metadata()["json"])  # noqa: SIM118
    except (SafetensorError, TypeError, KeyError):
        raise ZavhozError(f"{path} — не контрольная точка: нужен {BEST} из папки обучения") from None


def _fast_precision() -> torch.autocast:
    # bfloat16 is about twice as fast where the processor has it, and far slower where it is emulated.
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def accuracy(objective: Objective[B], data: Batches[B]) -> float:
    objective.model.eval()
    with torch.no_grad(), _fast_precision():
        counts = [objective.loss(batch)[1:] for batch in data.batches(0)]
    objective.model.train()
    return sum(right for right, _ in counts) / max(sum(total for _, total in counts), 1)


def fit(objective: Objective[B], train: Batches[B], dev: Batches[B], schedule: Schedule, folder: Path) -> Progress:
    """Train, going on from the folder's last checkpoint if it has one. The best weights are left in the model."""
    # Batches come in more shapes than oneDNN keeps kernels for by default, and compiling one again is slow.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "4096")
    model, progress = objective.model, Progress()
    folder.mkdir(parents=True, exist_ok=True)
    optimizer = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True)
    if (folder / LAST).exists():
        progress = _resume(folder / LAST, objective, optimizer)
    per_epoch = len(train)
    total = per_epoch * schedule.epochs
    torch.manual_seed(schedule.seed + progress.step)
    torch.set_flush_denormal(True)
    model.train()
    with tqdm(total=total, initial=progress.step, desc="training", mininterval=2) as bar:
        while progress.step < total and progress.checks_since_best < schedule.patience:
            for batch in train.batches(*divmod(progress.step, per_epoch)):
                for group in optimizer.param_groups:
                    group["lr"] = schedule.learning_rate * _rate(progress.step, total)
                with _fast_precision():
                    loss, _, _ = objective.loss(batch)
                optimizer.zero_grad()
                loss.backward()  # type: ignore[no-untyped-call]
                nn.utils.clip_grad_norm_(model.parameters(), 2.0, foreach=True)
                optimizer.step()
                progress.step += 1
                bar.update()
                if progress.step % math.ceil(total / schedule.checks) == 0 or progress.step == total:
                    score = accuracy(objective, dev)
                    bar.write(f"step {progress.step}: {score:.1%} right on development data")
                    objective.watch(progress.step)
                    _save(folder, objective, optimizer, progress, score)
                    if progress.checks_since_best >= schedule.patience:
                        break
    model.load_state_dict(read_checkpoint(folder / BEST)[0])
    return progress


def _rate(step: int, total: int) -> float:
    """A short warm-up, a plateau, and a long fall to zero."""
    return min((step + 1) / min(200, total / 10 + 1), 1.0, (total - step) / (0.7 * total))


def _save(
    folder: Path, objective: Objective[B], optimizer: torch.optim.Optimizer, progress: Progress, score: float
) -> None:
    weights = objective.model.state_dict()
    progress.checks_since_best += 1
    # Within the noise of a check, the later weights are the better bet.
    if score > progress.best - 0.005:
        write_checkpoint(folder / BEST, weights, objective.description)
    if score > progress.best:
        progress.best, progress.checks_since_best = score, 0
    moments = {
        f"optimizer/{index}/{name}": tensor
        for index, state in optimizer.state_dict()["state"].items()
        for name, tensor in state.items()
    }
    write_checkpoint(folder / LAST, weights | moments, objective.description | {"progress": asdict(progress)})


def _resume(path: Path, objective: Objective[B], optimizer: torch.optim.Optimizer) -> Progress:
    tensors, description = read_checkpoint(path)
    if any(description[key] != value for key, value in json.loads(json.dumps(objective.description)).items()):
        raise ZavhozError(f"в {path.parent} начато обучение с другими настройками: повторите их или смените папку")
    state: dict[int, dict[str, Tensor]] = {}
    for key in [key for key in tensors if key.startswith("optimizer/")]:
        _, index, name = key.split("/")
        state.setdefault(int(index), {})[name] = tensors.pop(key)
    objective.model.load_state_dict(tensors)
    optimizer.load_state_dict({**optimizer.state_dict(), "state": state})
    return Progress(**description["progress"])
