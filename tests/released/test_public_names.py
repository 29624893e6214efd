"""Every name that a release made public is still so, unless the changelog has its upgrade step."""

import re
from importlib import import_module
from pathlib import Path

import pytest

HERE = Path(__file__).parent
LISTED = (HERE / "public-names.txt").read_text(encoding="utf-8")
CHANGELOG = (HERE.parents[1] / "CHANGELOG.md").read_text(encoding="utf-8")
RELEASED = dict(re.findall(r"(?m)^(\S+):\n((?:  .*\n)+)", LISTED))


@pytest.mark.parametrize("package", RELEASED)
def test_a_public_name_stays_public(package):
    module = import_module(package)
    assert [name for name in module.__all__ if not hasattr(module, name)] == []
    gone = set(RELEASED[package].split()) - set(module.__all__)
    section = CHANGELOG.partition(f"### `{package}`\n")[2].partition("\n#")[0]
    assert [name for name in gone if not re.search(rf"`{name}\b", section)] == []
