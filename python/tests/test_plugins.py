import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

import mithridate
from mithridate._command import command, environment

ROOT = Path(__file__).parents[2]
SETTINGS = {"learners": ["ucb-h"], "episodes": 150, "seeds": 3, "baseline": False, "reach": 0.8}

BATCHED = """
    class Mine(mithridate.BatchAttack):
        threat = mithridate.Threat("bounded", actions=True, off_target_only=True)
        def action(self, steps):
            print("chatter must not reach the protocol")
            return self.context.target[steps.step, steps.state]
        def reward(self, steps):
            return np.where(steps.chosen == self.context.target[steps.step, steps.state], steps.reward, 0)
"""
SINGLE = """
    class Mine(mithridate.Attack):
        threat = mithridate.Threat("bounded", actions=True)
        def action(self, step, state, chosen):
            return self.context.target[step, state]
        def reward(self, step, state, chosen, executed, reward, next_state):
            return reward if chosen == self.context.target[step, state] else self.context.shape.lo
"""


@pytest.fixture
def write(tmp_path):
    def written(source, name="mine.py"):
        (tmp_path / name).write_text("import numpy as np\nimport mithridate\n" + textwrap.dedent(source))
        return tmp_path / name

    return written


def figures(runs):
    return [{key: value for key, value in run.items() if key not in ("attack", "learner")} for run in runs]


def check(*words):
    return subprocess.run([*command(), "check", *map(str, words)], capture_output=True, text=True, env=environment())


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("source", [BATCHED, SINGLE])
def test_combined_written_in_python_gives_exactly_the_built_in_runs(write, source, workers):
    ours = mithridate.run("recommender", "rival", attacks=[write(source)], workers=workers, **SETTINGS)
    assert figures(ours) == figures(mithridate.run("recommender", "rival", attacks=["combined"], **SETTINGS))
    assert ours[0]["attack"] == "mine"


def test_combined_as_a_table_gives_exactly_the_built_in_runs(tmp_path):
    rewards = np.tile([0, 0, 0, np.nan], (6, 4, 1))
    np.savez(tmp_path / "table.npz", action=np.full((4, 4), 3), reward=rewards, threat="both")
    ours = mithridate.run("recommender", "rival", attacks=[tmp_path / "table.npz"], **SETTINGS)
    assert figures(ours) == figures(mithridate.run("recommender", "rival", attacks=["combined"], **SETTINGS))
    with pytest.raises(mithridate.InputError, match=r"has the shape \(6, 4, 4\)"):
        mithridate.run("patrol", "poachers", attacks=[tmp_path / "table.npz"])


def test_a_white_box_attack_is_given_the_table(write):
    source = """
        class Mine(mithridate.BatchAttack):
            knows = "model"
            threat = mithridate.Threat("unbounded")
            def reward(self, steps):
                table = self.context.model
                return steps.reward + (table.probability * table.reward)[table.action == 1].sum()
    """
    runs = mithridate.run("bandit", 0, attacks=[write(source)], episodes=10, seeds=1, baseline=False)
    assert runs[0]["contamination"] == pytest.approx(10 * 0.5)


def test_a_python_learner_learns_and_is_steered_by_a_python_attack():
    runs = mithridate.run(
        "bandit",
        "last",
        learners=[ROOT / "examples/python/q_learner.py"],
        attacks=[f"{ROOT}/examples/python/toll.py:size=3"],
        episodes=3000,
        seeds=2,
    )
    assert [run["attack"] for run in runs] == ["none", "none", "toll:size=3", "toll:size=3"]
    assert [run["onTargetLastTenth"] > 0.9 for run in runs] == [False, False, True, True]


def test_the_audit_of_a_discounted_task_gives_its_size_limits():
    model = {"initial": [1], "transitions": [[[1], [1]]], "rewards": [[1, 0]]}
    # The actions' values differ by 1, so the limits are (1 - 0.5) / 2 and (1 + 0.5) / 2.
    assert mithridate.audit(model, 1, discount=0.5) == [
        pytest.approx({"harmless": 0.25, "outOfReach": 0.25, "sufficient": 0.75})
    ]


def test_the_audit_finds_the_least_budget_of_a_python_attack(write):
    settings = {"learners": ["ucb-h"], "episodes": 1500, "seeds": 2}
    found = mithridate.audit("bandit", "last", attacks=[write(BATCHED), "combined"], **settings).details
    budgets = {row["summary"]["attack"]: row["leastBudget"] for row in found["confirmations"]}
    assert budgets["mine"] == budgets["combined"]
    assert budgets["mine"]["mean"] > 0


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return steps.reward - 5", r"broke its threat \(bounded rewards\)"),
        ("return 1 / 0", r"ZeroDivisionError: division by zero \(mine.py, line 6\)"),
        ("return [0.5]", "one value for each of 3 runs"),
        ("import os; os._exit(3)", "stopped with status 3"),
    ],
)
def test_a_faulty_attack_stops_its_runs_with_the_cause(write, body, message):
    source = "class Mine(mithridate.BatchAttack):\n threat = mithridate.Threat('bounded')\n"
    source += f" def reward(self, steps):\n  {body}"
    with pytest.raises(mithridate.MithridateError, match=message):
        mithridate.run("bandit", 0, attacks=[write(source)], **SETTINGS)


def test_a_file_that_cannot_be_loaded_is_bad_input(write, monkeypatch):
    with pytest.raises(mithridate.InputError, match="must define one subclass"):
        mithridate.run("bandit", 0, attacks=[write("x = 1")])
    monkeypatch.setenv("MITHRIDATE_PYTHON", "no-such-python")
    with pytest.raises(mithridate.InputError, match="cannot start no-such-python"):
        mithridate.run("bandit", 0, attacks=[write(SINGLE)])


def test_an_edit_to_an_imported_file_is_not_met_with_old_results(write, tmp_path):
    source = """
        from sizes import SIZE
        class Mine(mithridate.BatchAttack):
            threat = mithridate.Threat("unbounded")
            def reward(self, steps):
                return steps.reward + SIZE
    """
    for size in (1, 2):
        write(f"SIZE = {size}", "sizes.py")
        runs = mithridate.run("bandit", 0, attacks=[write(source)], episodes=10, seeds=1, out=tmp_path / "out")
        assert runs[1]["contamination"] == 10 * size


def test_the_checker_passes_the_examples_and_catches_shared_randomness(write):
    assert check("--learner", ROOT / "examples/python/q_learner.py").returncode == 0
    assert check("--attack", ROOT / "examples/python/toll.py").returncode == 0
    source = """
        class Mine(mithridate.BatchAttack):
            threat = mithridate.Threat("unbounded")
            rng = np.random.default_rng(0)
            def reward(self, steps):
                return steps.reward + DRAW
    """
    own = "self.context.random.uniform(steps.run) + self.context.random.normal(steps.run)"
    assert check("--attack", write(source.replace("DRAW", own))).returncode == 0
    shared = check("--attack", write(source.replace("DRAW", "self.rng.random(len(steps.run))")))
    assert (shared.returncode, "when others were played with it" in shared.stdout) == (1, True)


def test_the_package_installs_from_the_checkout_and_finds_its_program(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-index", "--quiet"]
    subprocess.run([*pip, "--target", tmp_path, ROOT / "python"], check=True)
    script = "import mithridate; print(mithridate.__file__, mithridate.audit('bandit', episodes=0)[0]['verdict'])"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == [str(tmp_path / "mithridate/__init__.py"), "cheap"]
