"""Base classes for your own learners and attacks. A file holds one, and is named with --learner or --attack."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._context import Context, Floats, Ints, RandomT, Streams

END = -1
"""Stands for the next state when the episode has ended early."""


@dataclass(frozen=True)
class Threat:
    """What an attack may do. The channel holds it to this."""

    rewards: Literal["untouched", "bounded", "unbounded"] = "untouched"
    actions: bool = False
    off_target_only: bool = False


_NOT_YET = np.empty(0, dtype=np.int64)


class Steps(NamedTuple):
    """The current step of each run that is still going. Fields that are not yet known are empty."""

    run: Ints
    episode: Ints
    step: Ints
    state: Ints
    chosen: Ints = _NOT_YET
    executed: Ints = _NOT_YET
    reward: Floats = np.empty(0)
    next: Ints = _NOT_YET


class Lessons(NamedTuple):
    """What each run's learner is told of its last step."""

    run: Ints
    step: Ints
    state: Ints
    action: Ints
    reward: Floats
    next: Ints


class Plugin(Generic[RandomT]):
    name: ClassVar[str | None] = None
    """For results. By default, the file's name."""
    options: ClassVar[dict[str, Any]] = {}
    """Each option's default: a number, text or a bool. The values in use are in `context.options`."""

    def __init__(self, context: Context[RandomT]) -> None:
        self.context = context


class Learner(Plugin[np.random.Generator]):
    """A learner that plays one run."""

    def start_episode(self, episode: int) -> None:
        pass

    def act(self, step: int, state: int) -> int:
        raise NotImplementedError("a learner needs the method act")

    def learn(self, step: int, state: int, action: int, reward: float, next_state: int) -> None:
        raise NotImplementedError("a learner needs the method learn")


class BatchLearner(Plugin[Streams]):
    """A learner that plays many runs at once, on arrays. Index its tables by `run` first."""

    def act(self, steps: Steps) -> ArrayLike:
        raise NotImplementedError("a learner needs the method act")

    def learn(self, lessons: Lessons) -> None:
        raise NotImplementedError("a learner needs the method learn")


class AttackPlugin(Plugin[RandomT]):
    threat: ClassVar[Threat] = Threat()
    knows: ClassVar[Literal["shape", "model"]] = "shape"


class Attack(AttackPlugin[np.random.Generator]):
    """An attack that plays one run. Override `action`, `reward` or both."""

    def start_episode(self, episode: int) -> None:
        pass

    def action(self, step: int, state: int, chosen: int) -> int:
        return chosen

    def reward(self, step: int, state: int, chosen: int, executed: int, reward: float, next_state: int) -> float:
        return reward


class BatchAttack(AttackPlugin[Streams]):
    """An attack that plays many runs at once, on arrays. Override `action`, `reward` or both."""

    def action(self, steps: Steps) -> ArrayLike:
        return steps.chosen

    def reward(self, steps: Steps) -> ArrayLike:
        return steps.reward
