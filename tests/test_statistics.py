"""The estimators against SciPy and statsmodels, the summary, and `cuakit compare`."""

import json

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from cuakit.core.estimators import clustered_error, clustered_wilson, sign_test, t_quantile
from cuakit.core.result import Checkpoint
from cuakit.store.stats import RunStats
from tests.support.commands import cuakit, cuakit_json
from tests.support.runs import made_up, result

REWARDS = st.sampled_from([0, 0.1, 0.37, 1, 1, None])
TASKS = st.lists(st.lists(REWARDS, min_size=1, max_size=5), min_size=1, max_size=8)


def summarize(results, planned=None):
    return RunStats(results).summary(planned)


def results_of(tasks):
    return [result(f"t{n}", reward, k) for n, task in enumerate(tasks) for k, reward in enumerate(task, 1)]


def by_statsmodels(clusters):
    values = np.concatenate(clusters).astype(float)
    groups = np.repeat(range(len(clusters)), [len(cluster) for cluster in clusters])
    return sm.OLS(values, np.ones(len(values))).fit(
        cov_type="cluster", cov_kwds={"groups": groups}, use_t=True
    )


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 74, 4999])
def test_the_t_quantile(freedom):
    assert t_quantile(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-9)


@given(st.lists(st.lists(st.floats(0, 1), min_size=1, max_size=5), min_size=2, max_size=30))
def test_the_error_and_interval_of_unequal_clusters(clusters):
    assume(clustered_error([(sum(each), len(each)) for each in clusters]) > 1e-6)
    fit, summary = by_statsmodels(clusters), summarize(results_of(clusters))
    assert (summary["mean_reward"], summary["mean_reward_error"]) == pytest.approx(
        (fit.params[0], fit.bse[0])
    )
    assert summary["mean_reward_interval"] == pytest.approx(fit.conf_int()[0].clip(0, 1), abs=1e-9)


def test_attempts_that_agree_do_not_narrow_the_clustered_interval():
    assert clustered_wilson([(8, 8)] * 3 + [(0, 8)] * 7) == pytest.approx(
        proportion_confint(3, 10, method="wilson")
    )
    clusters = [[1] * passed + [0] * (4 - passed) for passed in (4, 3, 0, 1, 4, 2, 0, 3)]
    rate, size = 17 / 32, 17 / 32 * 15 / 32 / by_statsmodels(clusters).bse[0] ** 2
    assert 8 < size < 32
    expected = proportion_confint(rate * size, size, method="wilson")
    assert clustered_wilson([(sum(cluster), 4) for cluster in clusters]) == pytest.approx(expected)


@given(st.integers(0, 60), st.integers(0, 60))
def test_the_sign_test_is_mcnemars(better, worse):
    assert sign_test(better, worse) == pytest.approx(mcnemar([[5, better], [worse, 5]], exact=True).pvalue)


@given(TASKS)
def test_a_range_ends_at_the_figures_that_failing_and_passing_would_give(tasks):
    summary = summarize(results_of(tasks))
    ends = [
        summarize(results_of([[end if r is None else r for r in task] for task in tasks])) for end in (0, 1)
    ]
    for name in ("pass_rate", "mean_reward"):
        assert summary[f"{name}_range"] == pytest.approx([end[name] for end in ends])
    for name in ("pass_at_k", "pass_all_k"):
        for k, ranged in summary[f"{name}_range"].items():
            assert ranged == pytest.approx([end[name][k] for end in ends])


@given(TASKS, REWARDS, st.randoms())
def test_the_summary_depends_on_neither_order_nor_what_was_taken_back(tasks, first_grade, random):
    results = results_of(tasks)
    stats = RunStats([result("t0", first_grade), *random.sample(results, len(results))])
    stats.add(result("t0", first_grade), -1)
    assert json.loads("".join(stats.as_json())) == json.loads(json.dumps(summarize(results)))


def test_figures_by_task_and_checkpoint():
    def graded(attempt, *met):
        points = [Checkpoint(name, passed, 0.5) for name, passed in zip(("sent", "filed"), met, strict=True)]
        return result(
            "a", sum(met) / 2, attempt, checkpoints=points, steps=4 * attempt, usage={"cost_usd": 0.25}
        )

    task = summarize([graded(1, True, True), graded(2, True, False), result("a", None, 3)])["tasks"]["a"]
    assert (task["app"], task["mean_steps"], task["cost_usd"], task["pass_at_k"]) == (
        "mail",
        6,
        0.5,
        {"1": 0.5, "2": 1},
    )
    filed = task["checkpoints"]["filed"]
    assert (filed["pass_rate"], filed["no_reward"], filed["pass_rate_range"]) == (0.5, 1, (1 / 3, 2 / 3))


def test_compare_pairs_by_task(tmp_path):
    a = {"p": [1, 1], "q": [0, 0.5], "r": [1, 0], "s": [0, None], "t": [None], "only-a": [1]}
    b = {"p": [1, 0], "q": [1, 1], "r": [0.2, 1], "s": [1, 1], "t": [1]}
    runs = made_up(tmp_path / "a", a), made_up(tmp_path / "b", b)
    found = cuakit_json("compare", *runs)
    for name, before, after in (
        ("pass_rate", [1, 0, 0.5, 0], [0.5, 1, 0.5, 1]),
        ("mean_reward", [1, 0.25, 0.5, 0], [0.5, 1, 0.6, 1]),
    ):
        assert found[name]["difference"] == pytest.approx(np.mean(after) - np.mean(before))
        expected = np.clip(stats.ttest_rel(after, before).confidence_interval(), -1, 1)
        assert found[name]["interval"] == pytest.approx(expected)
    assert found["pass_rate"]["range"] == pytest.approx((0.2, 0.5))
    assert [(task["task_id"], task["difference"]) for task in found["flipped"]] == [
        ("p", -0.5),
        ("q", 1),
        ("s", 1),
    ]
    assert (found["paired"], found["unscored"], found["a"]["only_here"], found["warnings"]) == (
        4,
        ["t"],
        ["only-a"],
        [],
    )
    assert "+37.5%" in cuakit("compare", *runs).stdout
    assert (
        "nothing to pair" in cuakit("compare", runs[0], made_up(tmp_path / "c", {"z": [1]}), status=2).stderr
    )


def test_compare_warns_of_other_tasks_apps_and_judges(tmp_path):
    rewards, own = (
        {"p": [1], "q": [0]},
        [{"name": "mail", "served_by": "deployment", "url": "http://mail.test"}],
    )
    a = made_up(tmp_path / "a", rewards, judge="one")
    b = made_up(tmp_path / "b", rewards, bundle_sha256="1" * 64, apps=own, judge="two")
    said = cuakit("compare", a, b).stdout
    for words in (
        "hash differs between the runs for p, q",
        "by deployment http://mail.test in the other",
        "one, two",
    ):
        assert words in said
    low, high = cuakit_json("compare", a, b)["pass_rate"]["interval"]
    assert low < -0.5 < 0.5 < high, "two tasks that agree prove little"
    assert "not comparable" in summarize([result("p", 1), result("p", 1, 2, apps=own)])["warnings"][0]


@pytest.mark.parametrize(
    "damage", [{"reward": "1"}, {"reward": None}, {"task_id": "../up"}, {"apps": [1]}, {"usage": 3}]
)
def test_a_damaged_result_is_named(tmp_path, damage):
    run = made_up(tmp_path / "run", {"a": [1]})
    with (run / "results.jsonl").open("a") as file:
        print(json.dumps(result("b", 1).to_dict() | damage), file=file)
    assert "line 2: is not a result" in cuakit("runs", "info", run, status=2).stderr


def test_results_with_bare_carriage_returns_are_not_taken_for_a_torn_line(tmp_path):
    results = made_up(tmp_path / "run", {"a": [1, 0]}) / "results.jsonl"
    results.write_bytes(results.read_bytes().replace(b"\n", b"\r"))
    assert "line 1: is not valid JSON" in cuakit("runs", "info", results, status=2).stderr


def test_variants_of_one_task_are_not_independent(tmp_path):
    names = [f"t-s{seed}" for seed in range(1, 7)]
    a, b = (made_up(tmp_path / str(reward), {name: [reward] for name in names}) for reward in (0, 1))
    found = cuakit_json("compare", a, b)
    assert (found["paired"], found["paired_tasks"], found["sign_test_p"]) == (1, 6, 1)
    assert "Chance could account" in cuakit("compare", a, b).stdout
    variants = summarize(result(f"x{n}", float(n < 3), template_id=f"t{n // 3}") for n in range(6))
    attempts = summarize(result(f"t{n // 3}", float(n < 3), attempt=n + 1) for n in range(6))
    for figure in ("pass_rate_clustered_interval", "mean_reward_error", "mean_reward_interval"):
        assert variants[figure] == attempts[figure]
