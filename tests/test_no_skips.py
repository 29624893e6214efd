"""The suite's own guard: in CI, a test that does not run has failed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SKIPPING = """
import pytest
@pytest.fixture
def lacking(): pytest.skip("no tool")
def test_in_a_fixture(lacking): pass
def test_in_the_body(): pytest.importorskip("no_such_library")
@pytest.mark.skipif(True, reason="not here")
def test_by_a_mark(): pass
@pytest.mark.parametrize("case", [])
def test_with_no_cases(case): pass
@pytest.mark.xfail
def test_expected_to_fail(): assert False
"""


@pytest.mark.parametrize(
    ("ci", "status", "summary"),
    [("", 0, "6 skipped, 1 xfailed"), ("true", 1, "3 failed, 4 errors")],
)
def test_a_skip_from_any_source_fails_in_ci_alone(tmp_path, ci, status, summary):
    files = {
        "tests/test_ways.py": SKIPPING,
        "tests/test_whole.py": "import pytest\npytest.skip('no', allow_module_level=True)",
        "library/unchecked.scenario": "game redfaction\nplayer Ana\nplayer Ben\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path / "tests")
    command = [sys.executable, "-m", "pytest", "-q", "--continue-on-collection-errors"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"CI": ci}, capture_output=True)
    assert (done.returncode, summary in done.stdout.decode()) == (status, True), done.stdout
