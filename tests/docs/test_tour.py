"""docs/tour.md names only functions that its two requests really reach."""

import re
import sys
from contextlib import contextmanager
from pathlib import Path

from rulesite.web import create_app
from scenario_dsl.table.registry import dialect

ROOT = Path(__file__).parents[2]
RULING, SEARCH = (ROOT / "docs/tour.md").read_text(encoding="utf-8").split("\n## ")[1:]


@contextmanager
def following(section):
    stops = {(ROOT / file, name) for file, name in re.findall(r"\| `(\S+)` \| `(\w+)` \|", section)}
    called = set()
    sys.setprofile(lambda frame, event, arg: called.add(frame.f_code))
    try:
        yield
    finally:
        sys.setprofile(None)
    assert stops
    assert stops - {(Path(code.co_filename), code.co_name) for code in called} == set()


def test_the_ruling(tmp_path, monkeypatch):
    monkeypatch.setenv("RULESITE_RUNNERS", "0")
    client, scenario = create_app(tmp_path).test_client(), RULING.split("```\n")[1]
    client.post("/kravestorm/judge", data={"scenario": scenario})  # Loading the library is slow.
    dialect.cache_clear()
    with following(RULING):
        page = client.post("/kravestorm/judge", data={"scenario": scenario})
    assert "Thornback is destroyed and Ben&#39;s Capital goes from 20 to 17 HP" in page.text


def test_the_search(tmp_path, client):
    address = re.search(r"`(/\S+)`", SEARCH)[1]
    client.get(address)  # Building the index is slow.
    with following(SEARCH):
        page = create_app(tmp_path).test_client().get(address)
    assert "19.4.4" in page.text
