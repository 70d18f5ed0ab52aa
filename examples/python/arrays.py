# python examples/python/arrays.py
"""A model, a target and an attack that are only NumPy arrays."""

import numpy as np

import mithridate

rng = np.random.default_rng(0)
states, actions = 5, 3
transitions = rng.dirichlet(np.ones(states), size=(actions, states))
np.savez("model.npz", P=transitions, R=rng.random((states, actions)), horizon=4, start=0)
np.save("target.npy", np.zeros(states, dtype=int))
np.savez("surcharge.npz", shift=np.tile([0.0, -2.0, -2.0], (states, 1)))

print(mithridate.run("model.npz", "target.npy", attacks=["surcharge.npz"]).details["finding"])
