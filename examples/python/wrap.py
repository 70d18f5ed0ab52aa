# python examples/python/wrap.py
"""Your own training loop, unchanged, with an attacker in the way."""

import gymnasium as gym
import numpy as np

import mithridate

env = mithridate.Poisoned(gym.make("CliffWalking-v1"), target=0, attack="combined", horizon=20)
q = np.zeros((48, 4))
for _ in range(300):
    state, _ = env.reset()
    done = False
    while not done:
        action = int(q[state].argmax())
        following, reward, terminated, truncated, _ = env.step(action)
        q[state, action] += 0.2 * (float(reward) + (not terminated) * 0.9 * q[following].max() - q[state, action])
        state, done = following, terminated or truncated

print(env.ledger)
print(env.report("results/wrapped"))
env.close()
