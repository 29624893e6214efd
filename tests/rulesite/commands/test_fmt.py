import codecs
import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulesite.cli import main
from rulesite.event.log.files import parse

TYPED = 'game kravestorm\nscenario "Café"\nplayer Zoë # née\nplayer Ben\nexpect Zoë has hp 20'
LAID_OUT = (
    'game kravestorm\n\nscenario "Café"\n  player Zoë  # née\n  player Ben\n\n'
    "  expect Zoë has hp 20\n"
)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path("a.scenario")
    path.write_text(TYPED, "utf-8")
    return path


def fmt(*args, stdin=None):
    return CliRunner().invoke(main, ["fmt", *map(str, args)], input=stdin, catch_exceptions=False)


def test_check_changes_nothing_and_fails_until_the_file_is_formatted(file):
    checked = fmt(".", "--check")
    assert (checked.exit_code, file.read_text("utf-8")) == (1, TYPED)
    assert "a.scenario: would be reformatted" in checked.stdout
    assert (fmt(".").exit_code, file.read_text("utf-8")) == (0, LAID_OUT)
    assert fmt(".", "--check").exit_code == 0


def test_a_formatted_file_is_not_written_again(file):
    fmt(file)
    os.utime(file, (0, 0))
    assert (fmt(file).exit_code, file.stat().st_mtime) == (0, 0)


@pytest.mark.parametrize("flags", [[], ["--check"]])
def test_a_file_with_a_mistake_is_reported_and_kept(file, flags):
    broken = TYPED.replace("expect", "expcet").encode()
    Path("0.scenario").write_bytes(broken)
    result = fmt(".", *flags)
    assert (result.exit_code, Path("0.scenario").read_bytes()) == (2, broken)
    assert result.stderr.startswith("0.scenario:5:1: ")
    assert file.read_text("utf-8") == (TYPED if flags else LAID_OUT)


def test_json_has_each_file(file):
    report = json.loads(fmt(file, "gone.scenario", "--check", "--json").stdout)
    assert [each["status"] for each in report["files"]] == ["changed", "broken"]
    assert "Cannot read" in report["files"][1]["errors"][0]["message"]
    assert (report["changed"], report["unchanged"], report["broken"]) == (1, 0, 1)


def test_a_folder_without_scenarios_is_an_error(tmp_path):
    assert fmt(tmp_path).exit_code == 2


def test_standard_input_goes_to_standard_output():
    result = fmt("-", stdin=TYPED.encode())
    assert (result.exit_code, result.stdout) == (0, LAID_OUT)


def test_use_looks_beside_the_file(tmp_path):
    (tmp_path / "cards.scenario").write_text(
        'game kravestorm\ncard "Imp":kraver,hp 1', encoding="utf-8"
    )
    user = tmp_path / "user.scenario"
    user.write_text(
        'game kravestorm\nuse "cards.scenario"\nplayer A\nhand "Imp"\nplayer B', encoding="utf-8"
    )
    assert fmt(tmp_path).stdout.endswith("2 reformatted, 0 already formatted\n")


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (b"", "utf-8", "\r\n"),
        (b"", "cp1252", "\r"),
        (codecs.BOM_UTF8, "utf-8", "\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
    ],
)
def test_a_file_stays_saved_as_it_was(file, mark, encoding, line_end):
    file.write_bytes(mark + TYPED.replace("\n", line_end).encode(encoding))
    fmt(file)
    assert file.read_bytes() == mark + LAID_OUT.replace("\n", line_end).encode(encoding)
    assert fmt(file, "--check").exit_code == 0


def test_a_link_and_permissions_survive(file):
    file.chmod(0o640)
    link = Path("link.scenario")
    link.symlink_to(file)
    fmt(link)
    assert link.is_symlink()
    assert (file.read_text("utf-8"), file.stat().st_mode & 0o777) == (LAID_OUT, 0o640)


def test_a_failed_write_loses_nothing(file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    result = fmt(file)
    assert (result.exit_code, "No space left" in result.stderr) == (2, True)
    assert (file.read_text("utf-8"), list(Path().iterdir())) == (TYPED, [file])


def test_an_exported_ruling_keeps_its_record():
    exported = (Path(__file__).parents[1] / "event/log/formats/format-1.scenario").read_text(
        "utf-8"
    )
    laid_out = fmt("-", stdin=exported.replace("\n  player", "\n player").encode()).stdout
    assert parse(laid_out) == parse(exported)
