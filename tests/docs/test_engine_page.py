import doctest
import re
from pathlib import Path

import engine

PAGE = Path(__file__).parents[2] / "docs/engine.md"


def test_the_examples_run_as_shown():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_the_page_names_every_limit_of_the_engine():
    files = Path(engine.__file__).parent.rglob("*.py")
    source = "\n".join(path.read_text(encoding="utf-8") for path in files)
    limits = set(re.findall(r"^MAX_\w+", source, re.MULTILINE))
    assert limits
    assert set(re.findall(r"MAX_\w+", PAGE.read_text(encoding="utf-8"))) == limits
