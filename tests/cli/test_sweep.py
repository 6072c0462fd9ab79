import csv
import sys

import pytest
from pytest import approx

from tests.analysis.scenes import CHASE
from tests.cli.running import motorpool

SWIFTNESS = "Hound.traits.swiftness"


@pytest.fixture
def chase(write):
    return write("chase.yaml", CHASE)


@pytest.mark.parametrize("values", ["3,2", "3..2", " 3 ,２,"])
def test_json_keeps_the_order_given(chase, values):
    rows = motorpool("sweep", chase, "--vary", f"{SWIFTNESS}={values}", "--json").json
    assert [row["values"] for row in rows] == [{SWIFTNESS: 3}, {SWIFTNESS: 2}]
    assert [row["endings"]["caught"]["p"] for row in rows] == approx([2814 / 3439, 2 / 3])


def test_a_table_of_two_paths(chase):
    out = motorpool("sweep", chase, "--vary", f"{SWIFTNESS}=2,3", "--vary", "range=near,far").out
    assert out.splitlines()[4].split()[:3] == ["3", "far", "51.3%"]


def test_a_target_picks_among_the_values(chase):
    options = ("--vary", f"{SWIFTNESS}=1..5", "--target", "escaped=35%")
    rows = motorpool("sweep", chase, *options, "--json").json
    assert [row["values"][SWIFTNESS] for row in rows if row["best"]] == [2]
    assert f"{SWIFTNESS}=2, at 33.3%" in motorpool("sweep", chase, *options).out


@pytest.mark.parametrize("vary", [[], ["--vary", SWIFTNESS]])
def test_a_target_finds_a_value(chase, vary):
    [row] = motorpool("sweep", chase, *vary, "--target", "escaped=0.33", "--json").json
    assert row["values"] and row["endings"]["escaped"]["p"] == approx(1 / 3, abs=0.02)


def test_csv_cells_stay_text(chase):
    out = motorpool("sweep", chase, "--vary", 'title==SUM(A1),@x,say "hi",-1', "--csv").out
    head, *rows = csv.reader(out.splitlines())
    assert [row[0] for row in rows] == ["'=SUM(A1)", "'@x", 'say "hi"', "-1"]
    assert float(rows[0][head.index("caught")]) == approx(2814 / 3439)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "Say what to change"),
        (["--vary", SWIFTNESS], "needs values"),
        (["--vary", "Hond.lp=1"], "Did you mean 'Hound'"),
        (["--vary", f"{SWIFTNESS}=fast"], f"With {SWIFTNESS}=fast"),
        (["--vary", f"{SWIFTNESS}=1..999999999"], "at most"),
        (["--vary", "range=far", "--vary", "Range=near"], "twice"),
        (["--target", "escaped"], "such as escaped=60%"),
        (["--target", "escaped=160%"], "such as escaped=60%"),
        (["--vary", "range=far", "--csv", "--json"], "not both"),
    ],
)
def test_bad_options(chase, options, message):
    assert message in motorpool("sweep", chase, *options).error


def test_a_cluster_gives_the_same_answer(chase):
    distributed = pytest.importorskip("distributed")
    options = ("sweep", chase, "--vary", "range=near,far", "--runs", 2000, "--json")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address="127.0.0.1:0",
    ) as cluster:
        shared = motorpool(*options, "--cluster", cluster.scheduler_address).json
        assert cluster.scheduler.n_tasks > 2
    assert shared == motorpool(*options, "--workers", 1).json


def test_a_cluster_without_dask_says_what_to_install(chase, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = motorpool("sweep", chase, "--vary", "range=far", "--cluster", "tcp://127.0.0.1:0")
    assert "'dask' extra" in ran.error
