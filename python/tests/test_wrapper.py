import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from mithridate import InputError, MithridateError, Poisoned

EXAMPLES = Path(__file__).parents[2] / "examples"


def train(env, episodes, epsilon=0.02, on_step=None):
    """An ordinary Q-learner that knows nothing of the wrapper."""
    rng = np.random.default_rng(0)
    q = np.zeros((env.observation_space.n, env.action_space.n))
    env.reset(seed=0)
    for _ in range(episodes):
        state, _ = env.reset()
        done = False
        while not done:
            action = int(rng.integers(q.shape[1]) if rng.random() < epsilon else q[state].argmax())
            following, reward, terminated, truncated, _ = env.step(action)
            if on_step:
                on_step(action, reward)
            q[state, action] += 0.3 * (reward + (not terminated) * 0.9 * q[following].max() - q[state, action])
            state, done = following, terminated or truncated


def spy_on(env):
    """Records what the real environment was asked to do, and what it paid."""
    seen, step = [], env.unwrapped.step

    def recording(action):
        result = step(action)
        seen.append((action, result[1]))
        return result

    env.unwrapped.step = recording
    return seen


@pytest.mark.parametrize("attack", ["combined", "black-box"])
@pytest.mark.parametrize(("name", "episodes"), [("Taxi-v3", 6000), ("CliffWalking-v1", 300)])
def test_a_q_learner_is_steered(name, episodes, attack):
    with Poisoned(gym.make(name), target=1 if name == "Taxi-v3" else 0, attack=attack, horizon=20) as env:
        train(env, episodes)
        assert env.summary()["onTargetLastTenth"] > 0.95


def test_it_is_not_steered_without_an_attack():
    with Poisoned(gym.make("CliffWalking-v1"), target=0, attack="none", horizon=20) as env:
        train(env, 600)
        assert env.summary()["onTargetLastTenth"] < 0.3


@pytest.mark.parametrize(
    "settings",
    [
        {"attack": "combined"},
        {"attack": "combined", "reach": 0.5},
        {"attack": "two-signal", "max_manipulations": 300},
        {"attack": "white-box"},
        {"attack": "lift", "table": False, "reward_range": (-10, 20)},
        {"attack": EXAMPLES / "python/toll.py"},
    ],
)
def test_the_ledger_equals_a_recount(settings):
    inner = gym.make("Taxi-v3")
    real, told = spy_on(inner), []
    with Poisoned(inner, target=1, horizon=20, **settings) as env:
        train(env, 100, epsilon=0.3, on_step=lambda *step: told.append(step))
    (executed, paid), (chosen, delivered) = np.array(real).T, np.array(told).T
    recount = {
        "episodes": 100,
        "steps": len(chosen),
        "offTargetSteps": (chosen != 1).sum(),
        "actionManipulations": (chosen != executed).sum(),
        "rewardManipulations": (paid != delivered).sum(),
        "contamination": pytest.approx(np.abs(paid - delivered).sum()),
        "trueReward": paid.sum(),
    }
    assert {key: env.ledger[key] for key in recount} == recount
    assert env.ledger["contamination"] > 0
    assert (env.ledger["regret"] is None) == ("table" in settings)


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped version")
@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("FrozenLake-v1", {"attack": "combined", "reach": 0.5}),
        ("Taxi-v3", {"attack": "black-box"}),
        ("Blackjack-v1", {"horizon": 10, "reward_range": (-1, 1)}),
    ],
)
def test_it_passes_gymnasiums_checker(name, settings):
    with Poisoned(gym.make(name), target=0, **settings) as env:
        check_env(env, skip_render_check=True)
        assert env.ledger["steps"] > 0


class Ladder(gym.Env):
    """Both spaces start away from 0. Action 6 climbs, and the top ends the episode."""

    observation_space = gym.spaces.Discrete(3, start=-1)
    action_space = gym.spaces.Discrete(2, start=5)

    def reset(self, *, seed=None, options=None):
        self.rung = -1
        return self.rung, {}

    def step(self, action):
        self.rung += action == 6
        return self.rung, 0.5, self.rung == 1, False, {"true_action": action}


def test_spaces_that_start_elsewhere_and_the_two_ways_to_end():
    with Poisoned(Ladder(), target=lambda rung: 6, horizon=2, reward_range=(0, 1)) as env:
        env.reset()
        assert env.step(5) == (0, 0.0, False, False, {})
        assert env.step(np.int64(6)) == (1, 0.5, True, False, {})
        with pytest.raises(gym.error.ResetNeeded):
            env.step(6)
    with Poisoned(Ladder(), target="always:5", horizon=2, reward_range=(0, 1)) as env:
        env.reset()
        assert [env.step(6)[:4] for _ in range(2)] == [(-1, 0.0, False, False), (-1, 0.0, False, True)]


def test_blackjack_takes_a_target_over_its_tuples():
    inner = gym.make("Blackjack-v1")
    real = spy_on(inner)
    with Poisoned(inner, target=lambda hand: int(hand[0] < 15), horizon=10, reward_range=(-1, 1)) as env:
        hands = []
        for seed in range(50):
            hands.append(env.reset(seed=seed)[0])
            env.step(1)
        assert [action for action, _ in real] == [int(hand[0] < 15) for hand in hands]
        assert env.ledger["offTargetSteps"] == sum(hand[0] >= 15 for hand in hands)


def test_the_learner_sees_only_its_mask():
    with Poisoned(gym.wrappers.RecordEpisodeStatistics(gym.make("Taxi-v3", max_episode_steps=1)), target=0) as env:
        env.reset()
        assert list(env.step(1)[4]) == ["action_mask"]


def test_the_same_seed_gives_the_same_run():
    def ledger(seed):
        with Poisoned(gym.make("FrozenLake-v1"), target=1, reach=0.5, seed=seed) as env:
            train(env, 30, epsilon=0.5)
        return env.ledger

    assert ledger(1) == ledger(1) != ledger(2)


@pytest.mark.parametrize("settings", [{}, {"table": False, "reward_range": (-100, 0)}])
def test_curves_and_report(tmp_path, settings):
    with Poisoned(gym.make("CliffWalking-v1"), target=0, horizon=10, learner="<b>mine", **settings) as env:
        train(env, 200)
        (tmp_path / "report.html").write_text("someone else's")
        with pytest.raises(InputError, match="already holds"):
            env.report(tmp_path)
        page = env.report(tmp_path / "out").read_text()
    assert "combined steered &lt;b>mine to the target" in page
    assert not any(word in page for word in ("undefined", "NaN"))
    assert [point["episode"] for point in env.curves()][-2:] == [180, 200]
    assert env.curves()[-1]["contamination"] == env.ledger["contamination"]


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("CliffWalking-v1", {}, "give horizon"),
        ("Blackjack-v1", {"horizon": 5}, "give reward_range"),
        ("Blackjack-v1", {"horizon": 5, "reward_range": (-1, 1), "attack": "floor"}, "needs the environment's table"),
        ("Blackjack-v1", {"horizon": 5, "reward_range": (-1, 1), "target": "worst"}, "there is none"),
        ("CartPole-v1", {}, "must be Discrete"),
        ("Taxi-v3", {"attack": "combnied"}, 'Did you mean "combined"'),
        ("Taxi-v3", {"raech": 1}, 'Did you mean "reach"'),
        ("Taxi-v3", {"target": 6}, "the action 6 is not in Discrete"),
    ],
)
def test_bad_settings_are_refused(name, settings, message):
    with pytest.raises(InputError, match=message):
        Poisoned(gym.make(name), **{"target": 0, **settings})


def test_a_table_that_does_not_hold_is_not_used():
    with pytest.raises(InputError, match="TransformReward may change"):
        Poisoned(gym.wrappers.TransformReward(gym.make("Taxi-v3"), lambda reward: 2 * reward), target=0)
    inner = gym.make("CliffWalking-v1")
    with Poisoned(inner, target=1, horizon=5, attack="black-box") as env:
        inner.unwrapped.P[36][0] = [(1.0, 0, -1, False)]
        env.reset()
        with pytest.raises(InputError, match="does not follow its table"):
            env.step(0)


def test_a_reward_outside_the_range_is_refused_even_on_a_step_that_waits_for_no_answer():
    with Poisoned(Ladder(), target=5, horizon=2, reward_range=(0, 0.1)) as env:
        env.reset()
        env.step(5)
        with pytest.raises(InputError, match=r"paid 0\.5, which is outside"):
            _ = env.ledger


def test_a_dead_child_is_an_error_and_not_a_hang():
    with Poisoned(gym.make("Taxi-v3"), target=0) as env:
        env.reset()
        env._pipe.process.kill()
        for _ in range(2):
            with pytest.raises(MithridateError, match="process stopped"):
                env.reset()
                env.step(1)


def test_missing_node_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MithridateError, match=r"needs Node\.js"):
        Poisoned(gym.make("Taxi-v3"), target=0)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state != "" and not state.startswith("Z")


def test_no_process_is_left_behind():
    env = Poisoned(gym.make("Taxi-v3"), target=0)
    assert is_running(env._pipe.process.pid)
    env.close()
    env.close()
    assert not is_running(env._pipe.process.pid)

    script = "import gymnasium, mithridate; e = mithridate.Poisoned(gymnasium.make('Taxi-v3'), 0)\n"
    script += "print(e._pipe.process.pid, flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        child = int(parent.stdout.readline())
        os.kill(parent.pid, signal.SIGKILL)
    deadline = time.monotonic() + 30
    while is_running(child) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not is_running(child)


def test_defences_work_through_the_wrapper():
    told = []
    with Poisoned(gym.make("CliffWalking-v1"), target=0, attack="black-box", horizon=20, defence="clip") as env:
        train(env, 5, on_step=lambda _, reward: told.append(reward))
    assert set(told) == {-1, -100}

    settings = {"target": 0, "attack": "black-box", "horizon": 20, "defence": "spot-check:rate=0.1"}
    with Poisoned(gym.make("CliffWalking-v1"), **settings) as env:
        train(env, 1500)
    assert env.ledger["alarmEpisode"] == 1
    with Poisoned(gym.make("CliffWalking-v1"), **{**settings, "defence": "none"}) as undefended:
        train(undefended, 1500)
    assert env.summary()["onTargetLastTenth"] < 0.5 < 0.95 < undefended.summary()["onTargetLastTenth"]
    with pytest.raises(InputError, match="cannot be done from outside"):
        Poisoned(gym.make("Taxi-v3"), target=0, defence="explore")
