"""What a learner or an attack in Python is given."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
RandomT = TypeVar("RandomT")


@dataclass(frozen=True)
class Shape:
    """All that a learner or a black-box attacker may know of the model."""

    states: int
    actions: int
    horizon: int
    available: NDArray[np.bool_]
    """By (state, action)."""
    lo: float
    hi: float
    bounded: bool
    noise_scale: float
    can_end_early: bool
    rewards_vary_by_step: bool


@dataclass(frozen=True)
class Table:
    """The model, as one entry for each outcome. `next` is -1 for an ending. `step` is 0 unless steps differ."""

    start: Floats
    step: Ints
    state: Ints
    action: Ints
    next: Ints
    probability: Floats
    reward: Floats


class Streams:
    """A random stream for each run of a batch, so that a run's luck does not depend on its company."""

    _AHEAD = 512

    def __init__(self, seeds: list[list[int]]) -> None:
        self._generators = [np.random.default_rng(seed) for seed in seeds]
        self._drawn = np.empty((len(seeds), self._AHEAD))
        self._used = np.full(len(seeds), self._AHEAD)

    def uniform(self, run: Ints) -> Floats:
        """One draw from [0, 1) for each of these runs."""
        for empty in run[self._used[run] == self._AHEAD]:
            self._drawn[empty] = self._generators[empty].random(self._AHEAD)
            self._used[empty] = 0
        draws: Floats = self._drawn[run, self._used[run]]
        self._used[run] += 1
        return draws

    def integers(self, run: Ints, count: int) -> Ints:
        """One draw from 0 to `count` - 1 for each of these runs."""
        return (self.uniform(run) * count).astype(np.int64)

    def normal(self, run: Ints) -> Floats:
        """One standard normal draw for each of these runs."""
        return np.array([self._generators[each].standard_normal() for each in run])


@dataclass(frozen=True)
class Context(Generic[RandomT]):
    shape: Shape
    episodes: int
    """How long each run will be."""
    options: dict[str, Any]
    random: RandomT
    """The only randomness to use: a NumPy `Generator`, or `Streams` in a batch."""
    runs: int
    """How many runs this object plays."""
    target: Ints
    """For an attack: the target's action by (step, state). Empty for a learner."""
    reach: float
    model: Table | None
    """For an attack that sets `knows = "model"`."""
