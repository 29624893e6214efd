"""An import or a removal that is killed at any change to the data folder loses no text."""

import json
import os
import shutil
import signal
import sys
from itertools import count

import pytest
from click.testing import CliRunner

from rules_text.store.documents import Document
from rules_text.store.rulebooks import Rulebooks
from rulesite.cli import main
from rulesite.web import create_app

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork and SIGKILL")


def rulesite(data, *arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--data", data], catch_exceptions=False)


def was_killed(data, arguments, is_a_change, number):
    """Runs the command in a fork, which is killed just before its change of that number."""
    changes = count(1)

    def die(event, values):
        if is_a_change(event, values) and next(changes) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    if not (child := os.fork()):
        try:
            sys.addaudithook(die)
            os._exit(rulesite(data, *arguments).exit_code)
        finally:
            os._exit(1)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


@pytest.fixture
def importing(tmp_path):
    """Gives the arguments that import an invented book."""

    def arguments(imprint, verb):
        rules = (
            f"1.{n}. A guest {verb} for {n} minutes, or until tea is made." for n in range(1, 41)
        )
        text = "\n".join(["Tea Duel Core Rules", imprint, "1. Guests", *rules])
        (tmp_path / verb).write_text(text, encoding="utf-8")
        return "import", tmp_path / verb, "--game", "tea", "--json"

    return arguments


@pytest.mark.parametrize("write", [1, 2, 3])
def test_a_killed_import_leaves_the_earlier_edition_and_its_index(importing, tmp_path, write):
    def is_a_write(event, values):
        return event == "os.rename" and str(values[1]).endswith(".json")

    data, newer = tmp_path / "data", importing("Updated 2025-01-01", "yodels")
    rulesite(data, *importing("Updated 2024-01-01", "naps"))
    client = create_app(data).test_client()
    before = client.get("/api/v1/tea/search?q=naps").json
    assert before["results"]
    assert was_killed(data, newer, is_a_write, write)
    for site in (client, create_app(data).test_client()):
        assert site.get("/api/v1/tea/search?q=naps").json == before
    assert json.loads(rulesite(data, *newer).stdout)["imports"][0]["current"] == "2025-01-01"


@pytest.mark.parametrize(("option", "verbs"), [("--yes", ["naps"]), ("--undo", ["hums", "naps"])])
def test_a_kill_at_any_change_loses_no_text(importing, tmp_path, option, verbs):
    def is_a_change(event, values):
        return event in ("os.rename", "os.remove") and "books" in str(values[0])

    data = tmp_path / "data"
    rulesite(data, *importing("Version 1", "naps"), "--title", "High Tea")
    if option == "--undo":  # The longest way back: the label has been taken meanwhile.
        rulesite(data, "remove", "tea", "--yes")
        rulesite(data, *importing("Version 1", "hums"), "--title", "High Tea")
    for change in count(1):
        copy = shutil.copytree(data, tmp_path / f"killed-{change}")
        killed = was_killed(copy, ["remove", "tea", option], is_a_change, change)
        rulesite(copy, "remove", "tea", "--undo")
        editions = Document(copy, "tea").editions().values()
        assert sorted(each.get("1.1").text.split()[2] for each in editions) == verbs, change
        assert Rulebooks(copy).book("tea").title == "High Tea"
        if not killed:
            break
    assert change > 2
