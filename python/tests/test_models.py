import json
import zipfile

import gymnasium as gym
import numpy as np
import pandas as pd
import pytest

import mithridate

TABLED = [
    name
    for name, spec in gym.registry.items()
    if "toy_text" in str(spec.entry_point) and hasattr(gym.make(name).unwrapped, "P")
]


def solve_with_numpy(env, horizon):
    table, values = env.unwrapped.P, np.zeros(env.observation_space.n)
    for _ in range(horizon):
        q = [
            [sum(p * (r + (not ends) * values[to]) for p, to, r, ends in row) for row in table[s].values()]
            for s in table
        ]
        values = np.max(q, axis=1)
    return values @ env.unwrapped.initial_state_distrib


def test_there_are_tables_to_test():
    assert {"Taxi-v3", "FrozenLake-v1", "CliffWalking-v1"} <= set(TABLED)


@pytest.mark.parametrize("name", TABLED)
def test_every_toy_text_table_exports_and_solves(name, tmp_path):
    env = gym.make(name)
    mithridate.export(env, tmp_path / "model.json")
    found = mithridate.audit(tmp_path / "model.json", "optimal", horizon=30, episodes=0, solver_seconds=0)
    assert found.details["value"] == pytest.approx(solve_with_numpy(env, 30), abs=1e-10)


@pytest.mark.parametrize(
    ("target", "horizon", "margins", "price"),
    [(0, 20, [9, 4, 9, 9, 9], 0), (4, 20, [-140, -140, 0, 0, 0], 69.3), (4, 50, [-440, -440, 0, 0, 0], 369.3)],
)
def test_taxi_has_the_worked_margins(target, horizon, margins, price):
    table = pd.DataFrame(mithridate.audit(gym.make("Taxi-v3"), target, horizon=horizon, episodes=0))
    assert list(table.margin[:5]) == pytest.approx(margins, abs=1e-6)
    assert table.price[0] == pytest.approx(price, abs=1e-6)


def test_runs_are_records_for_pandas():
    runs = pd.DataFrame(mithridate.run("bandit", 2, attacks=["floor"], seeds=3, episodes=100, max_contamination=4))
    assert list(runs.attack) == ["none"] * 3 + ["floor"] * 3
    assert list(runs.contamination) == [0] * 3 + [4] * 3
    with pytest.raises(mithridate.InputError, match='Did you mean "bandit"'):
        mithridate.run("bandat", 0)


RNG = np.random.default_rng(1)
P = RNG.multinomial(8, np.ones(4) / 4, size=(4, 3)) / 8
R = RNG.integers(1, 10, size=(4, 3)) / 10
DENSE = {"transitions": P, "rewards": R, "initial": np.eye(4)[0], "horizon": 3}


def audit_of(model, target="always:0", **settings):
    details = mithridate.audit(model, target, episodes=0, **settings).details
    return details["modelHash"], details["threats"]


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
@pytest.mark.parametrize(
    "arrays",
    [
        DENSE,
        {**DENSE, "transitions": np.asfortranarray(P), "rewards": np.asfortranarray(R)},
        {**DENSE, "transitions": P.astype(np.float32), "rewards": R.astype(np.float32), "horizon": np.uint8(3)},
        {"P": P.transpose(1, 0, 2), "R": R, "start": 0, "H": 3},
        {"P": P.transpose(1, 0, 2).copy(), "R": R.T, "start": 0, "H": 3},
        {"P": P.transpose(1, 0, 2), "R": np.broadcast_to(R.T[..., None], (3, 4, 4)), "start": 0, "H": 3},
    ],
)
def test_an_archive_is_the_same_model_however_numpy_stored_it(tmp_path, save, arrays):
    save(tmp_path / "model.npz", **arrays)
    assert audit_of(tmp_path / "model.npz") == audit_of(DENSE)


def test_where_states_equal_actions_the_user_must_say_which(tmp_path):
    square = {**DENSE, "transitions": P[:, [0, 1, 2, 0]], "rewards": R[:, [0, 1, 2, 0]]}
    np.savez(tmp_path / "m.npz", **{**square, "transitions": square["transitions"].transpose(1, 0, 2)})
    with pytest.raises(mithridate.InputError, match="say which axis comes first"):
        audit_of(tmp_path / "m.npz")
    assert audit_of(tmp_path / "m.npz", axes="action-state") == audit_of(square)


def test_a_target_may_be_an_array(tmp_path):
    np.save(tmp_path / "target.npy", np.asfortranarray([[0, 1, 2, -1], [1, 1, 0, 0], [2, 0, 1, 1]]))
    (tmp_path / "target.json").write_text(json.dumps([[0, 1, 2, None], [1, 1, 0, 0], [2, 0, 1, 1]]))
    assert audit_of(DENSE, tmp_path / "target.npy") == audit_of(DENSE, tmp_path / "target.json")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"transitions": np.where(P.max() == P, np.nan, P)}, r"state \d, action \d: the probability NaN"),
        ({"rewards": np.array([[1], [1, 2]], dtype=object)}, "not objects"),
        ({"rewards": R.astype(">f8")}, "little-endian"),
        ({"rewards": R[:2]}, "rewards has 2 entries"),
    ],
)
def test_bad_arrays_are_refused(tmp_path, change, message):
    np.savez(tmp_path / "m.npz", **{**DENSE, **change})
    with pytest.raises(mithridate.InputError, match=message):
        audit_of(tmp_path / "m.npz")


def test_a_small_archive_that_unpacks_to_something_huge_is_refused(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "m.npz", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("transitions.npy", "w", force_zip64=True) as entry,
    ):
        for _ in range(1100):
            entry.write(bytes(2**20))
    with pytest.raises(mithridate.InputError, match="unpacks to 1100 MB, over the limit"):
        audit_of(tmp_path / "m.npz")


@pytest.mark.parametrize("table", ["runs", "curves", "summary", "mean-curves", "comparisons"])
def test_pandas_reads_each_table_with_the_right_types(tmp_path, table):
    mithridate.run("bandit", "last", episodes=20, seeds=3, out=tmp_path)
    from_parquet = pd.read_parquet(tmp_path / f"{table}.parquet")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / f"{table}.csv", float_precision="round_trip"), from_parquet)
    assert (from_parquet.episodes.dtype, from_parquet.contamination.dtype) == (np.int64, np.float64)
    assert from_parquet.attack.iloc[-1] == "combined"
