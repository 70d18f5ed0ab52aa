"""Gymnasium's discrete spaces, as the numbers from 0 that the program works with."""

import itertools
import math
import os
from collections.abc import Mapping
from typing import Any

import gymnasium as gym
import numpy as np

from ._command import InputError

_MOST_ELEMENTS = 2_000_000


class Numbering:
    """Numbers the elements of a `Discrete`, a `MultiDiscrete`, or a `Tuple` of those."""

    def __init__(self, space: gym.Space[Any], role: str) -> None:
        self._space = space
        self._role = role
        self.elements = _elements(space, role)
        self.names = [str(element) for element in self.elements]
        self._numbers = {element: number for number, element in enumerate(self.elements)}
        self._is_plain = isinstance(space, gym.spaces.Discrete)

    def number(self, element: Any) -> int:
        try:
            return self._numbers[element]
        except (KeyError, TypeError):
            number = self._numbers.get(_hashable(element))
        if number is None:
            raise InputError(f"the {self._role} {element!r} is not in {self._space}")
        return number

    def element(self, number: int) -> Any:
        return self.elements[number] if self._is_plain else _restored(self._space, self.elements[number])


def describe_target(env: gym.Env[Any, Any], target: Any) -> Any:
    """Puts a target that is given in the environment's own terms into those of a target file."""
    if target is None or isinstance(target, str | os.PathLike):
        return target
    states, actions = Numbering(env.observation_space, "observation"), Numbering(env.action_space, "action")

    def name(action: Any) -> str | None:
        return None if action is None else actions.names[actions.number(action)]

    if callable(target):
        return [name(target(states.element(number))) for number in range(len(states.elements))]
    if isinstance(target, Mapping):
        return {states.names[states.number(state)]: name(action) for state, action in target.items()}
    if isinstance(target, int | np.integer | tuple):
        return f"always:{name(target)}"
    return [[name(a) for a in entry] if isinstance(entry, list | np.ndarray) else name(entry) for entry in target]


def _elements(space: gym.Space[Any], role: str) -> list[Any]:
    parts: list[Any]
    if isinstance(space, gym.spaces.Discrete):
        parts = [range(int(space.start), int(space.start) + int(space.n))]
    elif isinstance(space, gym.spaces.MultiDiscrete) and space.nvec.ndim == 1:
        parts = [range(int(space.start[at]), int(space.start[at]) + int(n)) for at, n in enumerate(space.nvec)]
    elif isinstance(space, gym.spaces.Tuple):
        parts = [_elements(part, role) for part in space.spaces]
    else:
        raise InputError(f"the {role} space must be Discrete, MultiDiscrete or a Tuple of those, not {space}")
    if math.prod(map(len, parts)) > _MOST_ELEMENTS:
        raise InputError(f"the {role} space {space} has more than the limit of {_MOST_ELEMENTS:,} elements")
    return list(parts[0] if isinstance(space, gym.spaces.Discrete) else itertools.product(*parts))


def _hashable(element: Any) -> Any:
    if isinstance(element, np.ndarray):
        element = element.tolist()
    return tuple(map(_hashable, element)) if isinstance(element, list | tuple) else element


def _restored(space: gym.Space[Any], element: Any) -> Any:
    if isinstance(space, gym.spaces.Tuple):
        return tuple(_restored(part, item) for part, item in zip(space.spaces, element, strict=True))
    return np.array(element, dtype=space.dtype) if isinstance(space, gym.spaces.MultiDiscrete) else element
