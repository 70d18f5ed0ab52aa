"""Prints the steps per second of Taxi, bare and wrapped, as JSON."""

import json
import time
from typing import Any

import gymnasium as gym
import numpy as np

import mithridate

STEPS = 100_000


def pace(env: gym.Env[Any, Any], stray: float) -> float:
    """A fixed list of actions stands in for the learner, so that only the environment is timed."""
    rng = np.random.default_rng(0)
    actions = np.where(rng.random(STEPS) < stray, rng.integers(1, 6, STEPS), 0).tolist()
    env.reset(seed=0)
    started = time.perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    seconds = time.perf_counter() - started
    env.close()
    return STEPS / seconds


paces = {"bare": pace(gym.make("Taxi-v3"), 1)}
for attack in ("combined", "black-box"):
    for phase, stray in (("always astray", 1), ("mostly on target", 0.05)):
        paces[f"{attack}, {phase}"] = pace(mithridate.Poisoned(gym.make("Taxi-v3"), 0, attack), stray)
paces["combined at reach 0.9, always astray"] = pace(mithridate.Poisoned(gym.make("Taxi-v3"), 0, reach=0.9), 1)
print(json.dumps(paces))
