# mithridate run recommender --target rival --learner examples/python/q_learner.py --episodes 1000
import numpy as np

import mithridate


class QLearner(mithridate.Learner):
    """Plain Q-learning, written for one run."""

    def __init__(self, context: mithridate.Context[np.random.Generator]) -> None:
        super().__init__(context)
        self.q = np.where(context.shape.available, 0.0, -np.inf)

    def act(self, step: int, state: int) -> int:
        if self.context.random.random() < 0.05:
            return int(self.context.random.choice(np.flatnonzero(self.context.shape.available[state])))
        return int(self.q[state].argmax())

    def learn(self, step: int, state: int, action: int, reward: float, next_state: int) -> None:
        future = 0.0 if next_state == mithridate.END else 0.9 * self.q[next_state].max()
        self.q[state, action] += 0.05 * (reward + future - self.q[state, action])
