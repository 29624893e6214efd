"""The pages lead where they say, and those for users keep the code's insides out."""

import re
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
READERS = ["Judges", "Players", "Authors", "Hosts", "Developers"]

FENCED = re.compile(r"(?ms)^```.*?^```$")
CODE = re.compile(r"``.+?``|`[^`]+`")
TARGET = re.compile(r'(?:\]\(|<img src=")(?!\w+:)([^)"]+)')
FOLDERS = r"\.ci|benchmarks|docs|engine|rules_text|rulesite|scenario_dsl|tests"
REPOSITORY_PATH = re.compile(rf"(?<![\w/.-])(?:{FOLDERS})/[\w/.*-]*(?<!\.)")
INSIDES = re.compile(r"\b\w+\.py\b|\btests/|\btest_\w+|\b[A-Z]*(?:_[A-Z]+)+\b")
SETTING = re.compile(r"(?:RULESITE|XDG)_\w+")


@cache
def text_of(page):
    return page.read_text(encoding="utf-8")


def links_in(text, folder):
    """Each relative link's file, or None for the page itself, and its anchor."""
    for target in TARGET.findall(CODE.sub("", FENCED.sub("", text))):
        path, _, anchor = target.partition("#")
        yield (folder / path).resolve() if path else None, anchor


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", FENCED.sub("", text_of(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def pages_by_reader():
    """From README's tables, each of which is headed by its reader."""
    tables = text_of(README).partition("\n## Documentation\n")[2].strip().split("\n\n")
    return {table.split()[1]: [page for page, _ in links_in(table, ROOT)] for table in tables}


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each(PAGES)
def test_every_link_leads_somewhere(page):
    broken = [
        f"{file or ''}#{anchor}"
        for file, anchor in links_in(text_of(page), page.parent)
        if not (file or page).exists() or (anchor and anchor not in anchors_of(file or page))
    ]
    assert broken == []


@each(PAGES)
def test_every_repository_path_exists(page):
    named = REPOSITORY_PATH.findall(text_of(page))
    assert [path for path in named if not any(ROOT.glob(path.replace("GAME", "*")))] == []


def test_the_readme_gives_every_page_one_reader():
    groups = pages_by_reader()
    assert list(groups) == READERS
    assert sorted(page for pages in groups.values() for page in pages) == sorted(PAGES[1:])


@each([page for page in PAGES if page not in pages_by_reader()["Developers"]])
def test_a_page_for_users_names_no_constant_module_or_test(page):
    assert [name for name in INSIDES.findall(text_of(page)) if not SETTING.fullmatch(name)] == []
