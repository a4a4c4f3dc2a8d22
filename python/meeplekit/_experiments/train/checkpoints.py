"""A run's two files: the network so far, and beside it the checkpoint that resumes the run."""

from __future__ import annotations

import hashlib
import json
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from meeplekit._experiments.train.settings import Settings
from meeplekit._native import Game, InvalidInput, Network, Trainer
from meeplekit._support.files import StrPath, holds_work, naming, replace_file
from meeplekit._support.terminal import printable

_CHECKPOINT_SECONDS = 30
# Several times the largest.
_MAX_BYTES = 1 << 28
_REPLACE = "or replace it with overwrite=True (--overwrite)"


@dataclass(frozen=True)
class Run:
    """What a checkpoint notes of its run."""

    #: The game, its options and the settings, as JSON.
    task: str
    #: The SHA-256 of the network that it went on from.
    start: str | None
    seed: int
    minutes: float = 0.0

    @classmethod
    def of(cls, game: Game, settings: Settings, start: Network | None, seed: int) -> Run:
        task = json.dumps([game.name, game.options, asdict(settings)], sort_keys=True)
        return cls(task, None if start is None else _digest(start), seed)


def _digest(network: Network) -> str:
    return hashlib.sha256(network.to_bytes()).hexdigest()


def _checkpoint_of(path: StrPath) -> Path:
    return Path(f"{os.fsdecode(path)}.checkpoint")


def _read(checkpoint: Path) -> tuple[Run, bytes]:
    try:
        with checkpoint.open("rb") as file:
            data = file.read(_MAX_BYTES)
        noted = json.loads(Trainer.note_in(data))
        run = Run(noted["task"], noted["start"], int(noted["seed"]), float(noted["minutes"]))
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InvalidInput(printable(f"{checkpoint}: {error}; delete it, {_REPLACE}")) from None
    return run, data


def resumed(
    path: StrPath, game: Game, run: Run, start: Network | None, *, any_seed: bool
) -> tuple[Run, Trainer] | None:
    """The unfinished `run` at `path`, if there is one. Refuses files that hold any other work."""
    held, checkpoint = None, _checkpoint_of(path)
    with suppress(InvalidInput):
        held = Network.load(path) if holds_work(path) else None
    goes_on, advice = held is not None and held == start, "choose another name"
    if holds_work(checkpoint):
        found, data = _read(checkpoint)
        is_same = found.task == run.task and (goes_on or found.start == run.start)
        if is_same and (any_seed or found.seed == run.seed):
            with naming(checkpoint):
                trainer = Trainer.resume(game, data)
            # The network is written second, and so may be missing or a little behind.
            if held.command == trainer.network().command if held else not holds_work(path):
                return found, trainer
        elif not goes_on:
            advice = f"repeat the arguments of its unfinished run to resume that, {advice}"
            if not holds_work(path):
                raise InvalidInput(printable(f"{checkpoint} exists; {advice}, {_REPLACE}"))
    if holds_work(path) and not goes_on:
        advice += ", go on from it as the start (--start)" if held else ""
        raise InvalidInput(printable(f"{path} exists; {advice}, {_REPLACE}"))
    return None


class Checkpoints:
    """Writes both files. A pipe or a device gets the network alone."""

    def __init__(self, path: StrPath | None, run: Run) -> None:
        self._path, self._run, self._saved = path, run, time.monotonic()
        self._checkpoint = None
        if path is not None and (Path(path).is_file() or not Path(path).exists()):
            self._checkpoint = _checkpoint_of(path)

    def _save(self, trainer: Trainer, minutes: float, is_over: bool) -> None:
        if self._checkpoint and not is_over:
            note = json.dumps(asdict(replace(self._run, minutes=minutes)))
            replace_file(self._checkpoint, trainer.checkpoint(note))
        if self._path is not None:
            replace_file(self._path, trainer.network().to_bytes())
        if self._checkpoint and is_over:
            self._checkpoint.unlink(missing_ok=True)
        self._saved = time.monotonic()

    def save_if_due(self, trainer: Trainer, minutes: float) -> None:
        if time.monotonic() - self._saved >= _CHECKPOINT_SECONDS:
            self._save(trainer, minutes, is_over=False)

    def save_last(self, trainer: Trainer, minutes: float, is_over: bool) -> None:
        """Ctrl-C cannot stop this, as it asks for no more than is being done."""
        while True:
            with suppress(KeyboardInterrupt):
                return self._save(trainer, minutes, is_over)
