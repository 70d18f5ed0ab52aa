# python examples/python/records.py
"""Audit a Gymnasium task, and compare two attacks on it, as tables."""

import gymnasium as gym
import pandas as pd

import mithridate

env = gym.make("FrozenLake-v1")
print(pd.DataFrame(mithridate.audit(env, target=1, horizon=20, episodes=0)))

runs = pd.DataFrame(mithridate.run(env, target=1, horizon=20, attacks=["combined", "black-box"]))
print(runs.groupby("attack")[["onTargetLastTenth", "contamination"]].mean())
