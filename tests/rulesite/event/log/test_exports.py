"""The log's rulings as files: exporting them, and loading them again."""

import io
import json
import re
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesite.cli import main
from rulesite.event.log import files
from rulesite.event.log.log import Clash, Log
from rulesite.event.log.model import Ruling, Version
from scenario_dsl import loads

RELEASED = Path(__file__).parent / "formats"
LOG = "/kravestorm/rulings"
AMENDED = "*cafe*.scenario"
AWKWARD = (
    'Say """no""" \\" \\\n    “indented” »\n\n# not a comment\nscenario "x"\u2028\xa0e\u0301\x1b\\'
)


def rulesite(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


def contents(data):
    return {ruling.uid: (ruling.id, ruling.versions) for ruling in Log(data).rulings.all()}


@pytest.mark.parametrize("version", range(1, files.FORMAT + 1))
def test_a_released_file_still_loads(tmp_path, version):
    file = RELEASED / f"format-{version}.scenario"
    assert rulesite("load", file, "--data", tmp_path).stdout.startswith("1 added")
    assert [v.judge for v in Log(tmp_path).rulings.get("kravestorm", 1).versions] == ["Ana", "Zoë"]


@pytest.fixture(scope="module")
def three_rulings(client_as, tmp_path_factory, worked, gamble):
    """A log with an amended ruling, an untitled one and a withdrawn one."""
    data = tmp_path_factory.mktemp("log")
    judge = client_as(data)
    form = {"scenario": worked, "question": "../../Café: CON?", "answer": "Yes", "judge": 'A "J"'}
    judge.submit(LOG, **form)
    judge.submit(f"{LOG}/1/amend", **form | {"answer": AWKWARD, "tags": 'a\\, "b"'}, seen=1)
    judge.submit(LOG, **form | {"scenario": gamble, "question": "骰子", "event": "Cup"})
    judge.submit(LOG, **form)
    judge.submit(f"{LOG}/3/withdraw", judge="Ben", seen=1)
    return data


@pytest.fixture
def judge(client_as, tmp_path, three_rulings):
    return client_as(shutil.copytree(three_rulings, tmp_path / "data"))


def test_an_export_passes_check_and_loads_back_whole(judge, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "3 rulings" in rulesite("export", "--rulings", "--data", "data").stdout
    assert len(list(Path("rulings").iterdir())) == 4  # With the pool.
    checked = rulesite("check", "rulings", "--json", "--data", "data")
    assert (checked.exit_code, json.loads(checked.stdout)["passed"]) == (0, 2)
    assert rulesite("load", "rulings", "--data", "new").stdout.startswith("3 added")
    for path in Path("rulings").iterdir():  # As a Windows editor saves them.
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert "3 already in the log" in rulesite("load", "rulings", "--data", "new").stdout
    assert contents(tmp_path / "new") == contents(tmp_path / "data")


def test_the_download_is_the_export(judge, tmp_path):
    out = tmp_path / "out"
    rulesite("export", "kravestorm", "--rulings", "-o", out, "--data", tmp_path / "data")
    archive = zipfile.ZipFile(io.BytesIO(judge.get(f"{LOG}.zip").data))
    downloaded = {name: archive.read(name) for name in archive.namelist()}
    assert downloaded == {path.name: path.read_bytes() for path in out.iterdir()}
    assert judge.get(f"{LOG}/1/download").data in downloaded.values()


def test_loading_takes_in_later_changes_and_overwrites_none(judge, tmp_path):
    data, out, new = tmp_path / "data", tmp_path / "out", tmp_path / "new"
    rulesite("export", "--rulings", "-o", out, "--data", data)
    rulesite("load", out, "--data", new)
    judge.submit(f"{LOG}/1/withdraw", judge="Ben", seen=2)
    rulesite("export", "--rulings", "-o", out, "--data", data)
    [standing] = out.glob("*.scenario")
    standing.write_text(standing.read_text("utf-8").replace('ruling "Yes"', 'ruling "No"'), "utf-8")
    assert "2 updated" in rulesite("load", out, "--data", new).stdout
    assert "3 already" in rulesite("load", out, "--data", new).stdout
    assert [r.current.answer for r in Log(new).rulings.all() if not r.current.withdrawn] == ["No"]
    judge.submit(f"{LOG}/2/withdraw", judge="Ben", seen=1)
    before = contents(data)
    refused = rulesite("load", out, "--data", data)
    assert (refused.exit_code, contents(data)) == (2, before)
    assert re.search("(?s)amended separately.*withdrawn by Ben.*saved by", refused.stderr)


def export(data, out):
    return rulesite("export", "--rulings", "-o", out, "--data", data)


def load(path, data):
    return json.loads(rulesite("load", path, "--json", "--data", data).stdout)


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def test_the_download_rebuilds_the_event(judge, tmp_path):
    log, new, archive = Log(tmp_path / "data"), tmp_path / "new", tmp_path / "download (1)"
    log.fix_reading("kravestorm", "max-hp-gain", "both")
    judge.submit("/kravestorm/cards/remove", name="Dice")
    archive.write_bytes(judge.get(f"{LOG}.zip").data)
    assert load(archive, new)["added"] == 3
    assert Log(new).contents() == log.contents()
    # What is changed afterwards is not changed back by loading it again.
    Log(new).fix_reading("kravestorm", "max-hp-gain", None)
    Log(new).replace_card(
        "kravestorm", Clash("Thornback", log.cards("kravestorm")["Thornback"], "")
    )
    assert load(archive, new)["known"] == 3
    assert (Log(new).readings("kravestorm"), list(Log(new).cards("kravestorm"))) == (
        {},
        ["Bog Brute"],
    )


def test_only_a_number_that_is_taken_changes(judge, client_as, tmp_path, worked):
    new, out = tmp_path / "new", tmp_path / "out"
    other = client_as(new)
    other.submit(LOG, scenario=worked, question="Another", answer="Yes", judge="Cy")
    export(tmp_path / "data", out)
    assert "Ruling 1 is now ruling 4" in rulesite("load", out, "--data", new).stdout
    assert [(r.id, r.former) for r in Log(new).rulings.all()] == [(4, 1), (3, 0), (2, 0), (1, 0)]
    assert re.findall(r'/rulings/(\d+)"', other.get(f"{LOG}?q=%231").text)[:2] == ["1", "4"]
    assert load(out, new)["known"] == 3


def test_another_reading_or_card_is_shown_and_not_taken(judge, tmp_path):
    data, new, out = tmp_path / "data", tmp_path / "new", tmp_path / "out"
    Log(data).fix_reading("kravestorm", "max-hp-gain", "both")
    Log(new).fix_reading("kravestorm", "max-hp-gain", "ceiling")
    Log(new).add_cards("kravestorm", {"Dice": 'card "Dice": whisper'})
    export(data, out)
    card, reading = (each["message"] for each in load(out, new)["refused"])
    assert re.search("(?s)whisper.*action", card) and re.search("(?s)ceiling.*both", reading)
    assert Log(new).readings("kravestorm") == {"max-hp-gain": "ceiling"}


def test_amendments_made_in_two_logs_merge_by_field(judge, client_as, tmp_path, gamble):
    data, new = tmp_path / "data", tmp_path / "new"
    export(data, tmp_path / "first")
    load(tmp_path / "first", new)
    form = {"scenario": gamble, "question": "骰子", "answer": "Yes", "event": "Cup", "seen": 1}
    judge.submit(f"{LOG}/2/amend", **form | {"answer": "No"}, judge="Ana")
    client_as(new).submit(f"{LOG}/2/amend", **form, tags="dice", judge="Ben")
    for turn, (source, target) in enumerate([(new, data), (data, new)] * 2):
        export(source, tmp_path / str(turn))
        assert load(tmp_path / str(turn), target)["updated"] == (turn < 2)
    assert contents(data) == contents(new)
    *earlier, last = Log(new).rulings.get("kravestorm", 2).versions
    assert (len(earlier), last.answer, last.tags, last.judge) == (3, "No", ("dice",), "Ana")


@pytest.mark.parametrize(
    ("pattern", "old", "new"),
    [
        (AMENDED, "  player Ana", "  # Checked at table 4.\n  player Ana"),
        (AMENDED, "nekthar 1", "nekthar 2"),
        (AMENDED, "player Ana", "plyer Ana"),
        (AMENDED, '"judge": "A', '"judge": "Dr A'),
        ("*.json", "hp 5", "hp 6"),
    ],
)
def test_an_export_overwrites_no_edit(judge, tmp_path, pattern, old, new):
    data, out = tmp_path / "data", tmp_path / "out"
    export(data, out)
    [path] = out.glob(pattern)
    edit(path, old, new)
    edited = path.read_bytes()
    judge.submit(f"{LOG}/1/withdraw", judge="Ben", seen=2)
    for _ in range(2):
        assert f"Left {path} as it is" in export(data, out).stdout
        assert (path.read_bytes(), len(list(out.iterdir()))) == (edited, 5)
    path.unlink()
    load(out, tmp_path / "new")
    assert Log(tmp_path / "new").contents() == Log(data).contents()


def test_an_edit_is_overwritten_once_the_log_has_it(judge, tmp_path):
    data, out = tmp_path / "data", tmp_path / "out"
    export(data, out)
    edit(next(out.glob(AMENDED)), "  player Ana", "  # Checked at table 4.\n  player Ana")
    assert load(out, data)["updated"] == 1
    assert "Left" not in export(data, out).stdout
    assert "# Checked at table 4." in next(out.glob(AMENDED)).read_text("utf-8")
    assert Log(data).rulings.get("kravestorm", 1).current.answer == AWKWARD


def test_a_board_edited_in_a_file_does_not_keep_its_answer_unflagged(judge, tmp_path):
    data, out = tmp_path / "data", tmp_path / "out"
    export(data, out)
    [path] = out.glob(AMENDED)
    edit(path, "attack 4", "attack 5")
    edit(path, "has hp 17", "has hp 16")
    load(out, data)
    assert "Answer is for another result" in judge.get(LOG).text


@pytest.mark.parametrize("damage", [lambda z: z[:-30], lambda z: z[:90] + b"0000" + z[94:]])
def test_a_damaged_zip_is_named(judge, tmp_path, damage):
    (tmp_path / "log.zip").write_bytes(damage(judge.get(f"{LOG}.zip").data))
    done = rulesite("load", tmp_path / "log.zip", "--data", tmp_path / "new")
    assert (done.exit_code, "Download it again" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 99', "newer Rulesite"),
        ('"judge": "Ana"', '"judge": 1', "damaged"),
        ('"judge": "Ana"', '"judge": "\\ud800"', "damaged"),
        ('"uid": "', '"uid": "../', "damaged"),
        ("# The log's record", "#", "no record"),
    ],
)
def test_a_faulty_file_is_named_and_the_rest_are_loaded(tmp_path, old, new, message):
    faulty = tmp_path / "faulty.scenario"
    faulty.write_text(
        (RELEASED / "format-1.scenario").read_text("utf-8").replace(old, new), "utf-8"
    )
    result = rulesite("load", faulty, RELEASED / "format-1.scenario", "--data", tmp_path)
    assert (result.exit_code, len(contents(tmp_path))) == (2, 1)
    assert message in result.stderr
    assert "faulty.scenario" in result.stderr


TEXT = st.text(st.sampled_from('"“”„«»\\\n\r #:a\t\0\u2028\ufeff') | st.characters(codec="utf-8"))


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(text=TEXT)
def test_any_text_round_trips(worked, text):
    version = Version(text, text, text, text, (text,), text, "2026-01-01T00:00:00+00:00", worked)
    ruling = Ruling("kravestorm", "0" * 32, (version, replace(version, note=text)))
    assert files.parse(files.dump(ruling)) == ruling
    assert [scenario.error for scenario in loads(files.dump(ruling))] == [None]


def test_a_ruling_made_by_hand_keeps_its_printed_text_and_its_caveats(client_as, tmp_path):
    printed = '''printed: Wibble """ <b>one</b> # "twice. | **Wobble**'''
    scenario = (
        f'game kravestorm\ncard "Odd": action\n  {printed}\n'
        'player Ana\n  hand "Odd" (text ignored)\nplayer Ben\n'
        'Ana plays "Odd"\nby hand: deal 2 damage to Ben\n'
    )
    form = {"scenario": scenario, "question": "Does it?", "answer": "Yes", "judge": "Ana"}
    client_as(tmp_path).submit(LOG, **form)
    (ruling,) = Log(tmp_path).rulings.all()
    assert printed in ruling.current.scenario
    assert "has hp 18" in ruling.current.scenario
    ignored, by_hand = ruling.current.caveats
    assert printed.removeprefix("printed: ") in ignored
    assert "“deal 2 damage to Ben”" in by_hand
    assert files.parse(files.dump(ruling)) == ruling
