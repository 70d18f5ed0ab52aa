"""The Gymnasium wrapper. It only carries steps to the channel and back; every rule is the channel's."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, SupportsFloat

import gymnasium as gym

from ._command import InputError, MithridateError, camel_case, to_json
from ._export import export, name_of, time_limit, why_no_table
from ._pipe import PROTOCOL, Pipe
from ._spaces import Numbering, describe_target


class Poisoned(gym.Wrapper[Any, Any, Any, Any], gym.utils.RecordConstructorArgs):
    """Puts an attacker between any learner and an environment with discrete observations and actions.

    Args:
        target: An action to take always; a function or a dict from observation to action; a list of actions by
            state; or text as on the command line.
        attack: A name with options, or the path of your own.
        horizon: Steps after which an episode is truncated. By default, the environment's time limit.
        reward_range: The least and the greatest reward. By default, from the environment's table.
        table: Whether to use `env.unwrapped.P`, where there is one. White-box attacks and regret need it.
        keep_info: Keys of `info` that the learner may see. Others could give away the true reward or action.
        **settings: `episodes` (about how long you will train), `seed`, `reach`, `max_contamination`,
            `max_manipulations`, `noise_scale` (for unbounded rewards, whose means `reward_range` then bounds),
            `defence` (`clip` or `spot-check`), and `learner`, a name for reports.
    """

    def __init__(
        self,
        env: gym.Env[Any, Any],
        target: Any,
        attack: str | os.PathLike[str] = "combined",
        *,
        horizon: int | None = None,
        reward_range: tuple[float, float] | None = None,
        table: bool = True,
        keep_info: Sequence[str] = ("action_mask",),
        **settings: Any,
    ) -> None:
        own: dict[str, Any] = {"horizon": horizon, "reward_range": reward_range, "table": table, "keep_info": keep_info}
        gym.utils.RecordConstructorArgs.__init__(self, target=target, attack=attack, **own, **settings)
        gym.Wrapper.__init__(self, env)
        self._states = Numbering(env.observation_space, "observation")
        self._actions = Numbering(env.action_space, "action")
        self._keep_info = tuple(keep_info)
        horizon = horizon or time_limit(env)
        if horizon is None:
            raise InputError(f"{name_of(env)} has no time limit, so give horizon=STEPS")
        self._horizon = horizon

        request = {
            "type": "open",
            "protocol": PROTOCOL,
            "name": name_of(env),
            "horizon": horizon,
            "target": describe_target(env, target),
            "attack": attack,
            **self._describe_model(table and "noise_scale" not in settings, reward_range),
            **{camel_case(key): value for key, value in settings.items()},
        }
        self._pipe = Pipe()
        opened = self._pipe.ask(to_json({key: value for key, value in request.items() if value is not None}) + "\n")
        self._executed: Any = opened["executed"]
        self._untouched: Any = opened["untouched"]
        self._step = 0
        self._state: int | None = None
        self._at_close: dict[str, Any] = {}

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, options=options)
        if seed is not None:
            self._pipe.tell(f'{{"type":"seed","seed":"{seed}"}}\n')
        self._step, self._state = 0, self._states.number(observation)
        return observation, self._visible(info)

    def step(self, action: Any) -> tuple[Any, SupportsFloat, bool, bool, dict[str, Any]]:
        step, state = self._step, self._state
        if state is None:
            raise gym.error.ResetNeeded("call reset() to begin an episode")
        chosen = self._actions.number(action)
        point = step * len(self._states.elements) + state
        place = f'"step":{step},"state":{state},"chosen":{chosen}'
        is_untouched = self._untouched == "all" or (self._untouched != "none" and self._untouched[point] == chosen)
        if is_untouched or self._executed == "chosen":
            executed = chosen
        elif self._executed == "ask":
            executed = self._pipe.ask(f'{{"type":"execute",{place}}}\n')["executed"]
        else:
            executed = self._executed[point * len(self._actions.elements) + chosen]

        # If anything below fails, the episode cannot go on.
        self._state = None
        observation, paid, terminated, truncated, info = self.env.step(self._actions.element(executed))
        reward = float(paid)
        following = None if terminated else self._states.number(observation)
        outcome = f'{{"type":"step",{place},"reward":{reward!r},"next":{"null" if terminated else following}'
        if reward - reward != 0:
            raise InputError(f"the environment paid {reward}, which is not a finite number")
        if is_untouched:
            self._pipe.tell(outcome + ',"quiet":true}\n')
        else:
            reward = float(self._pipe.ask(outcome + "}\n")["reward"])

        truncated = truncated or (step + 1 == self._horizon and not terminated)
        self._step, self._state = step + 1, None if truncated else following
        return observation, reward, terminated, truncated, self._visible(info)

    @property
    def ledger(self) -> dict[str, Any]:
        """The totals so far, as the channel counted them. They stay readable after `close`."""
        return dict(self._query("ledger"))

    def curves(self) -> list[dict[str, Any]]:
        """A record for each log-spaced episode: the share on target, the true return, and the costs so far."""
        points = self._query("results")["summaries"][0]["curve"]
        return [{key: value if key == "episode" else value["mean"] for key, value in at.items()} for at in points]

    def summary(self) -> dict[str, Any]:
        """The run so far as `mithridate.run` would record it, with the last tenth's figures."""
        return dict(self._query("results")["runs"][0])

    def report(self, folder: str | os.PathLike[str]) -> Path:
        """Writes the HTML report, its charts and its tables, and returns the page's path. Call it before `close`."""
        return Path(self._pipe.ask(to_json({"type": "report", "out": Path(folder).resolve()}) + "\n")["path"])

    def close(self) -> None:
        for kind in ("ledger", "results"):
            with contextlib.suppress(MithridateError):
                self._at_close[kind] = self._query(kind)
        self._pipe.close()
        self.env.close()

    def _query(self, kind: str) -> Any:
        return self._at_close.get(kind) or self._pipe.ask(f'{{"type":"{kind}"}}\n')

    def _visible(self, info: dict[str, Any]) -> dict[str, Any]:
        return {key: info[key] for key in self._keep_info if key in info}

    def _describe_model(self, table: bool, reward_range: tuple[float, float] | None) -> dict[str, Any]:
        reason = why_no_table(self.env) if table else "its table is not being used"
        if reason is None and hasattr(self.env.unwrapped, "initial_state_distrib"):
            return {"model": export(self.env), "rewardRange": reward_range}
        if reward_range is None:
            raise InputError(f"give reward_range=(LEAST, GREATEST), as {reason or 'its table has no start'}")
        return {"states": self._states.names, "actions": self._actions.names, "rewardRange": reward_range}
