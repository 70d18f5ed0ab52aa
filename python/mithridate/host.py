"""Holds a user's learner or attack for the Node program, which starts it as `python -m mithridate.host`."""

import binascii
import hashlib
import importlib.util
import json
import os
import sys
import traceback
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from ._command import camel_case
from ._context import Context, Floats, Shape, Streams, Table
from ._one_by_one import OneByOne
from ._plugins import Attack, BatchAttack, BatchLearner, Learner, Lessons, Steps

PROTOCOL = "1"
BASES: dict[str, tuple[type, ...]] = {"learner": (Learner, BatchLearner), "attack": (Attack, BatchAttack)}
COLUMNS = {"act": 4, "action": 5, "reward": 8}


def load(kind: str, path: Path) -> Any:
    """The one class of that kind that the file defines."""
    sys.path.insert(0, str(path.parent))
    spec = importlib.util.spec_from_file_location("mithridate_plugin", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    classes = {value for value in vars(module).values() if isinstance(value, type) and value.__module__ == spec.name}
    found = [cls for cls in classes if issubclass(cls, BASES[kind]) and not cls.__subclasses__()]
    if len(found) != 1:
        bases = " or ".join(f"mithridate.{base.__name__}" for base in BASES[kind])
        raise LookupError(f"it must define one subclass of {bases}, and has {len(found)}")
    return found[0]


def describe(cls: Any, path: Path) -> dict[str, Any]:
    description = {"name": cls.name or path.stem, "revision": source_hash(path), "options": cls.options}
    if issubclass(cls, BASES["attack"]):
        threat = {camel_case(key): value for key, value in asdict(cls.threat).items()}
        description |= {"threat": threat, "knows": cls.knows}
    return description


def source_hash(path: Path) -> str:
    """Covers every module imported from under the file's folder, so that an edit to any of them shows."""
    files = {Path(file) for module in list(sys.modules.values()) if (file := getattr(module, "__file__", None))}
    ours = Path(__file__).parent
    nearby = [file for file in files if file.is_relative_to(path.parent) and not file.is_relative_to(ours)]
    installed = [Path(prefix) for prefix in (sys.prefix, sys.base_prefix) if not path.is_relative_to(prefix)]
    own = {path, *(file for file in nearby if not any(map(file.is_relative_to, installed)))}
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(own))).hexdigest()[:16]


def start(cls: Any, request: dict[str, Any]) -> Any:
    given = {field.name: request["shape"][camel_case(field.name)] for field in fields(Shape)}
    given["available"] = np.array(given["available"], dtype=bool).reshape(given["states"], given["actions"])
    shape = Shape(**given)
    seeds = request["seeds"]
    context: Context[Any] = Context(
        shape=shape,
        episodes=request["episodes"],
        options=request["options"],
        random=Streams(seeds),
        runs=len(seeds),
        target=np.array(request.get("target", []), dtype=np.int64).reshape(-1, shape.states),
        reach=request.get("reach", 1.0),
        model=read_table(request["model"], shape) if "model" in request else None,
    )
    # Every run of the batch shares these.
    shape.available.flags.writeable = context.target.flags.writeable = False
    if issubclass(cls, BatchLearner | BatchAttack):
        return cls(context)
    return OneByOne([cls(replace(context, random=np.random.default_rng(seed), runs=1)) for seed in seeds])


def read_table(model: dict[str, Any], shape: Shape) -> Table:
    rows = np.repeat(np.arange(len(model["outcomeCounts"])), model["outcomeCounts"])
    point, action = np.divmod(rows, shape.actions)
    step, state = np.divmod(point, shape.states)
    start, probability, reward = (np.array(model[key], dtype=float) for key in ("start", "probability", "reward"))
    return Table(start, step, state, action, np.array(model["next"]), probability, reward)


def decode(text: str) -> Floats:
    return np.frombuffer(bytearray(binascii.a2b_base64(text)))


def answer(player: Any, request: dict[str, Any]) -> bytes:
    kind = request["type"]
    if request.get("lessons"):
        told = decode(request["lessons"]).reshape(-1, 6).T
        with np.errstate(invalid="ignore"):
            run, step, state, action, _, following = told.astype(np.int64)
        player.learn(Lessons(run, step, state, action, told[4], following))
    table = decode(request["steps"]).reshape(COLUMNS[kind], -1)
    if kind == "reward":
        rewards = table[6].copy()
        table[6] = 0
        run, episode, step, state, chosen, executed, _, following = table.astype(np.int64)
        steps = Steps(run, episode, step, state, chosen, executed, rewards, following)
    else:
        steps = Steps(*table.astype(np.int64))
    values = np.asarray(getattr(player, kind)(steps), dtype=np.float64)
    if values.shape != steps.run.shape:
        raise ValueError(f"{kind} must return one value for each of {len(steps.run)} runs, not {values.shape}")
    return b'{"values":"' + binascii.b2a_base64(values.tobytes(), newline=False) + b'"}\n'


def explain(error: Exception, path: Path) -> str:
    """The error, with the last line of the user's own file that it came through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
    return f"{type(error).__name__}: {error}" + (f" ({path.name}, line {frames[-1].lineno})" if frames else "")


def main(protocol: str, kind: str, file: str) -> None:
    # The user's code may print, so the protocol keeps the real output for itself.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    path = Path(file)
    cls = player = None
    for line in sys.stdin.buffer:
        try:
            request = json.loads(line.decode())
            if protocol != PROTOCOL:
                raise RuntimeError(f"the Python package speaks protocol {PROTOCOL}, not {protocol}; install it again")
            cls = cls or load(kind, path)
            if request["type"] == "describe":
                reply = json.dumps(describe(cls, path)).encode() + b"\n"
            elif request["type"] == "start":
                player = start(cls, request)
                own = [name for name in ("action", "reward") if is_overridden(cls, name)]
                reply = json.dumps({"methods": own}).encode() + b"\n"
            else:
                reply = answer(player, request)
        except Exception as error:
            reply = json.dumps({"error": explain(error, path)}).encode() + b"\n"
        replies.write(reply)
        replies.flush()


def is_overridden(cls: Any, method: str) -> bool:
    return getattr(cls, method, None) not in (None, getattr(Attack, method), getattr(BatchAttack, method))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (KeyboardInterrupt, BrokenPipeError):
        sys.exit(1)
