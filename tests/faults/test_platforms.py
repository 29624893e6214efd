"""What can be tried of Windows, macOS and other Pythons from any machine."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rulesite.cli import main
from rulesite.web.serving import server

ROOT = Path(__file__).parents[2]
#: With letters that cp1252 has and lacks, and two names that differ only in the latter.
RULING = """game kravestorm
scenario "Zoë → 美咲"
player Ana
  garrison "熊" (kraver, hp 5, attack 4)
player Ben
  garrison "鹿" (kraver, hp 3, wasted)
turn Ana, attack phase
Ana attacks Ben with "熊"
expect Ben has hp 17
"""


def book(sign):
    rules = [f"1.{n}. A keeper’s gate {n} opens once in a turn." for n in range(2, 40)]
    return "\n\n".join(["1. Animals", f"1.1. The okapi {sign} grazes — twice.", *rules])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    files = {
        "鹿.scenario": RULING,
        "wrong.scenario": RULING.replace("hp 17", "hp 16"),
        "broken.scenario": RULING.replace("attacks", "→"),
        "old.txt": book("←"),
        "new.txt": book("⬡"),
        "deck.txt": "5 熊\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULESITE_DATA", str(tmp_path / "数据"))
    return tmp_path


@pytest.fixture(params=["cp1252", "ascii"])
def encoding(request):
    return request.param


@pytest.fixture(params=[False, True], ids=["redirected", "in a terminal"])
def rulesite(request, encoding, folder, monkeypatch):
    """Runs a command on strict streams in that encoding, and gives its status and all it said."""

    def run(command):
        out, err = streams = [io.TextIOWrapper(io.BytesIO(), encoding) for _ in range(2)]
        out.isatty = err.isatty = lambda: request.param
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            main(command.split())
        for stream in streams:
            stream.flush()
        return ended.value.code, (out.buffer.getvalue() + err.buffer.getvalue()).decode(encoding)

    return run


def test_every_command_works_in_a_narrow_encoding_and_loses_no_name(rulesite):
    bear, deer, hexagon = r"\u718a", r"\u9e7f", r"\u2b21"
    for command, status, *said in [
        ("run 鹿.scenario", 0, "20 to 17 HP", "->", bear, deer),
        ("run 熊.scenario", 2, bear),
        ("run broken.scenario", 2, "->"),
        ("check wrong.scenario", 1, "->"),
        ("fmt --check 鹿.scenario", 1, deer),
        ("coverage kravestorm 鹿.scenario --html 熊.html", 0, bear),
        ("deck kravestorm deck.txt", 1, bear),
        ("import old.txt --game zoo --edition 熊", 0, bear),
        ("import new.txt --game zoo --edition 鹿", 0, deer),
        ("editions zoo", 0, bear, deer),
        ("diff zoo 熊 鹿", 0, "<-", hexagon),
        ("rule zoo 1.1", 0, hexagon),
        ("search zoo okapi", 0, hexagon),
        ("export zoo -o 鹿.html", 0, deer),
        ("backup 熊", 0, bear),
        ("keys --address 熊", 2, "--address"),
        ("熊", 2, bear),
        *((f"{name} --help", 0, "Usage") for name in main.list_commands(None)),
    ]:
        ended, output = rulesite(command)
        assert (ended, [each for each in said if each not in output]) == (status, []), output


def test_what_is_for_programs_is_whole_in_any_encoding(folder, encoding):
    def run(*words, given=None):
        """As on Windows, where files too are opened in a narrow encoding unless one is named."""
        narrow = {"PYTHONIOENCODING": encoding, "PYTHONUTF8": "0"}
        strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
        command = [sys.executable, *strict, "-m", "rulesite", *words]
        return subprocess.check_output(command, input=given, env=os.environ | narrow)

    assert "20 to 17 HP" in run("run", "鹿.scenario").decode(encoding)
    [report] = json.loads(run("check", "鹿.scenario", "--json", "--junit", "out.xml"))["scenarios"]
    [case] = ElementTree.parse("out.xml").iter("testcase")
    assert report["title"] == case.get("name") == "Zoë → 美咲"
    assert '"Zoë → 美咲"' in run("fmt", "-", given=RULING.encode()).decode()


def test_whoosh_is_compiled_and_used_without_a_warning(tmp_path):
    import whoosh

    source = Path(whoosh.__file__).parent
    shutil.copytree(source, tmp_path / "whoosh", ignore=shutil.ignore_patterns("__pycache__"))
    code = "from rulesite.search import whoosh as w\n"
    code += "w.Shortlister(w.build([{'a': 1}])).shortlist({'a': 1, 'b': 1, 'c': 1})"
    command = [sys.executable, "-W", "default", "-c", code]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert done.stderr == b""


def test_on_windows_the_server_asks_for_no_more_than_select_can_watch(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setitem(sys.modules, "resource", None)
        limit = server._connection_limit()
    assert 100 < limit < 512


@pytest.mark.skipif(not shutil.which("make"), reason="install make")
@pytest.mark.parametrize(("system", "folder"), [("Windows_NT", "Scripts"), ("", "bin")])
def test_make_looks_for_programs_where_the_system_puts_them(system, folder):
    targets = ["run", "test", "lint", "lowest", "mutants"]
    command = ["make", "--dry-run", "--always-make", f"OS={system}", *targets]
    planned = subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    assert set(re.findall(r"\.venv/(?:lowest/)?(\w+)/[\w-]+ ", planned)) == {folder}


def test_every_file_can_be_checked_out_on_windows_and_macos():
    folders = ("benchmarks", "docs", "engine", "rules_text", "rulesite", "scenario_dsl", "tests")
    paths = [path.relative_to(ROOT) for folder in folders for path in (ROOT / folder).rglob("*")]
    refused = re.compile(r'^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|[<>:"|?*\\]|[ .]$', re.IGNORECASE)
    assert [path for path in paths if refused.search(path.name)] == []
    [(commonest, count)] = Counter(str(path).casefold() for path in paths).most_common(1)
    assert count == 1, commonest
