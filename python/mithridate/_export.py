"""An environment's table of outcomes, as a model file."""

import os
from pathlib import Path
from typing import Any

import gymnasium as gym

from ._command import InputError, to_json
from ._spaces import Numbering

# These change no observation, action or reward, so the table under them still holds.
_NEUTRAL_WRAPPERS = {
    "TimeLimit",
    "OrderEnforcing",
    "PassiveEnvChecker",
    "RecordEpisodeStatistics",
    "RecordVideo",
    "RenderCollection",
    "HumanRendering",
}


def name_of(env: gym.Env[Any, Any]) -> str:
    spec = env.unwrapped.spec
    return spec.id if spec else type(env.unwrapped).__name__


def time_limit(env: gym.Env[Any, Any]) -> int | None:
    limits = [layer._max_episode_steps for layer in _wrappers(env) if isinstance(layer, gym.wrappers.TimeLimit)]
    return min(limits, default=None)


def why_no_table(env: gym.Env[Any, Any]) -> str | None:
    if not hasattr(env.unwrapped, "P"):
        return f"{name_of(env)} has no table of outcomes, env.unwrapped.P"
    if getattr(env.unwrapped, "fickle_passenger", False):
        return "Taxi's table leaves out the fickle passenger"
    for layer in _wrappers(env):
        if type(layer).__name__ not in _NEUTRAL_WRAPPERS:
            return f"the wrapper {type(layer).__name__} may change what the table says; export env.unwrapped if not"
    return None


def export(env: gym.Env[Any, Any], path: str | os.PathLike[str] | None = None) -> dict[str, Any]:
    """The environment's table as a model that every command reads, with its time limit as the horizon.

    With `path`, it is also saved there as JSON.
    """
    reason = why_no_table(env)
    if reason:
        raise InputError(reason)
    states, actions = Numbering(env.observation_space, "observation"), Numbering(env.action_space, "action")
    inner: Any = env.unwrapped

    def row(outcomes: Any) -> list[list[Any]]:
        return [[float(p), states.number(to), float(reward), bool(ends)] for p, to, reward, ends in outcomes]

    def rows(by_action: Any) -> dict[str, Any]:
        pairs = by_action.items() if hasattr(by_action, "items") else enumerate(by_action)
        return {str(actions.number(action)): row(outcomes) for action, outcomes in pairs}

    model: dict[str, Any] = {
        "states": states.names,
        "actions": actions.names,
        "P": {str(number): rows(inner.P[state]) for number, state in enumerate(states.elements)},
    }
    if hasattr(inner, "initial_state_distrib"):
        model["initial_state_distrib"] = [float(chance) for chance in inner.initial_state_distrib]
    if time_limit(env) is not None:
        model["horizon"] = time_limit(env)
    if path is not None:
        Path(path).write_text(to_json(model), encoding="utf-8")
    return model


def _wrappers(env: gym.Env[Any, Any]) -> list[gym.Env[Any, Any]]:
    return [env, *_wrappers(env.env)] if isinstance(env, gym.Wrapper) else []
