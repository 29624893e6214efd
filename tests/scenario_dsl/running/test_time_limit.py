"""A scenario that would run for hours ends with a message, wherever it is run from."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from rulesite.cli import main
from scenario_dsl import InputError, loads, run
from scenario_dsl.running.time_limit import OutOfTime, TimeAllowance

BONUS = "  text: other wonders get + the number of wonders power while the number of items = 0\n"
# Few steps, each of which works out every card's power from every other's.
SLOW = f"""game wonders
card "Lord": wonder, power 1
{BONUS * 20}
scenario "Crowded"
  player Ana
    realm 1 150 x "Lord"
  player Ben
  Ana attacks
  expect Ana has 1 stone

scenario "Small"
  player Ana
  player Ben
  Ana draws
  expect Ana has actions 2
"""
LIMIT = "“Crowded” takes too long to work out: the limit is 0.2 seconds"


@pytest.fixture(autouse=True)
def _short_limit(monkeypatch):
    monkeypatch.setenv("RULESITE_SCENARIO_SECONDS", "0.2")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "slow.scenario").write_text(SLOW, encoding="utf-8")
    return str(tmp_path / "slow.scenario")


def test_it_ends_off_the_main_thread_and_spares_the_others():
    crowded, small = loads(SLOW)
    with ThreadPoolExecutor(2) as pool:
        slow, quick = pool.submit(run, crowded), pool.submit(run, small)
        assert LIMIT in slow.exception().message
        assert quick.result().passed


def test_check_goes_on_with_the_rest(file):
    done = CliRunner().invoke(main, ["check", file, "--json"])
    crowded, small = json.loads(done.stdout)["scenarios"]
    assert LIMIT in crowded["failures"][0]["message"]
    assert (done.exit_code, crowded["status"], small["status"]) == (2, "broken", "passed")


@pytest.mark.parametrize("command", [["run"], ["coverage", "wonders"], ["check", "--bless"]])
def test_each_command_ends(file, command):
    done = CliRunner().invoke(main, [*command, file])
    assert done.exit_code == 2 and LIMIT in done.output


@pytest.mark.parametrize("part", ["start", "outcomes"])
def test_what_is_worked_out_on_demand_is_limited_too(part):
    result = run(loads(SLOW)[1])
    result._start = loads(SLOW)[0]._setup.lay_out(None, None)
    result._main.leaves[0].result.table = result._start
    with pytest.raises(InputError, match="takes too long"):
        getattr(result, part)


def test_a_shorter_limit_around_a_scenario_is_not_taken_for_its_own(monkeypatch):
    monkeypatch.setenv("RULESITE_SCENARIO_SECONDS", "0")
    crowded = loads(SLOW)[0]
    with pytest.raises(OutOfTime):
        TimeAllowance(0.05).spend(lambda: run(crowded))


def test_a_setting_that_is_no_number_is_refused(monkeypatch):
    monkeypatch.setenv("RULESITE_SCENARIO_SECONDS", "soon")
    with pytest.raises(InputError, match="number of seconds"):
        run(loads(SLOW)[1])
