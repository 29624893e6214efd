"""docs/limits.md has every limit, at its value. Those of the site's requests are in hosting.md."""

import re
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
ROWS = re.findall(r"(?m)\| ([\d,]+) \| `([\w.]+)\.(\w+)` \|$", PAGE)


def test_each_figure_is_that_of_the_code():
    stated = [(module, name, int(value.replace(",", ""))) for value, module, name in ROWS]
    assert stated == [(m, name, getattr(import_module(m), name)) for m, name, _ in stated]


def test_every_limit_has_one_row():
    constants = {
        (".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"), name)
        for package in ("engine", "rules_text", "rulesite", "scenario_dsl")
        for path in (ROOT / package).rglob("*.py")
        if not path.is_relative_to(ROOT / "rulesite/web")
        for name in re.findall(r"(?m)^(_?MAX_\w+)(?:: \w+)? = \d", path.read_text(encoding="utf-8"))
    }
    stated = [(module, name) for _, module, name in ROWS if "MAX_" in name]
    assert constants
    assert sorted(stated) == sorted(constants)
