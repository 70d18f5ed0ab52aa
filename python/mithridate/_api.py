"""The commands `run` and `audit`, as functions that return records for pandas."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ._command import InputError, MithridateError, command, environment, to_json

_REPEATED = {"learners": "--learner", "attacks": "--attack", "defences": "--defence"}
_BAD_INPUT = 2


class Records(list[dict[str, Any]]):
    """Flat records, ready for `pandas.DataFrame`. `details` holds all that the command printed with `--json`."""

    def __init__(self, rows: Iterable[dict[str, Any]], details: dict[str, Any]) -> None:
        super().__init__(rows)
        self.details = details


def run(model: Any, target: Any, **settings: Any) -> Records:
    """Plays attacks against learners, and returns a record for each run.

    `model` is a built-in name, a path, a Gymnasium environment that has a table, or a model as a dict.
    Settings are the command's flags: `learners=["ucb-h"], attacks=["black-box", "./mine.py"], episodes=50_000`.
    """
    details = _call("run", model, target, settings)
    return Records(details["runs"], details)


def audit(model: Any, target: Any = None, **settings: Any) -> Records:
    """Gives a record with the verdict on each threat. With `episodes=0` nothing is simulated.

    A discounted task has no such verdicts, and gives one record of its three size limits.
    """
    details = _call("audit", model, target, settings)
    if "thresholds" in details:
        return Records([details["thresholds"]], details)
    return Records((_threat_record(name, found) for name, found in details["threats"].items()), details)


def _threat_record(name: str, found: dict[str, Any]) -> dict[str, Any]:
    figures = {key: found.get(key) for key in ("verdict", "margin", "breakEvenReach", "price")}
    shares = {key: (found["steps"] or {}).get(key) for key in ("forced", "tied", "resisted")}
    return {"threat": name, **figures, **shares}


def _call(name: str, model: Any, target: Any, settings: dict[str, Any]) -> Any:
    with tempfile.TemporaryDirectory() as scratch:
        if hasattr(model, "observation_space"):
            from ._export import export, name_of
            from ._spaces import describe_target

            target = describe_target(model, target)
            model = _as_argument(export(model), Path(scratch, name_of(model).replace("/", "-")))
        if isinstance(target, int):
            target = f"always:{target}"
        words = [name, _as_argument(model, Path(scratch, "model")), "--json"]
        if target is not None:
            words += ["--target", _as_argument(target, Path(scratch, "target"))]
        for key, value in settings.items():
            words += _flags(key, value)
        done = subprocess.run(
            [*command(), *words], capture_output=True, encoding="utf-8", env=environment(), stdin=subprocess.DEVNULL
        )
    if done.returncode != 0:
        message = done.stderr.strip().removeprefix("error: ") or f"mithridate stopped with status {done.returncode}"
        raise (InputError if done.returncode == _BAD_INPUT else MithridateError)(message)
    return json.loads(done.stdout)


def _as_argument(value: Any, path: Path) -> str:
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    path.write_text(to_json(value), encoding="utf-8")
    return str(path)


def _flags(key: str, value: Any) -> list[str]:
    flag = "--" + key.replace("_", "-")
    if value is None:
        return []
    if key in _REPEATED:
        return [f"{_REPEATED[key]}={item}" for item in ([value] if isinstance(value, str | os.PathLike) else value)]
    if key == "baseline":
        return [] if value else ["--no-baseline"]
    if isinstance(value, bool):
        return [flag] if value else []
    return [f"{flag}={','.join(map(str, value)) if isinstance(value, list | tuple) else value}"]
