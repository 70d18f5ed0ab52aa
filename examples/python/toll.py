# mithridate run patrol --target poachers --attack examples/python/toll.py:size=3 --seeds 20 --episodes 2000
import numpy as np

import mithridate


class Toll(mithridate.BatchAttack):
    """Charges for every stray step. Each call covers all the seeds at once."""

    threat = mithridate.Threat(rewards="unbounded", off_target_only=True)
    options = {"size": 2.0}  # noqa: RUF012

    def reward(self, steps: mithridate.Steps) -> np.ndarray:
        strayed = steps.chosen != self.context.target[steps.step, steps.state]
        return np.where(strayed, steps.reward - self.context.options["size"], steps.reward)
