"""The rulebook coloured by a suite's coverage."""

from click.testing import CliRunner

from rulesite.cli import main

BOARD = """
  player Ana
    garrison "Imp" (kraver, hp 2, attack 3)
  player Ben
  turn Ana, attack phase
"""


FAILING = f'scenario "Sore loser"{BOARD}  Ana concedes\n  expect Ana wins\n'
BROKEN = f'scenario "Typo"{BOARD}  Ana atacks with "Imp"\n'


def write(path, *scenarios):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(["game kravestorm", *scenarios]), encoding="utf-8")
    return path


def coverage(*args):
    return CliRunner().invoke(main, ["coverage", *map(str, args)], catch_exceptions=False)


TABLE = """scenario "Into a <status> blocker"
  player Ana
    garrison "Ox" (kraver, hp 5, attack 1)
  player Ben
    garrison "Goat" (kraver, hp 9, <status>)
  turn Ana, attack phase
  Ana attacks with "Ox"
  expect rule 17.3.7
  cases
    | status    |
    | exhausted |
    | wasted    |
"""
MARKUP = "<img src=x onerror=alert(1)> & co"
UNCHECKED = f'scenario "{MARKUP}"{BOARD}  Ana concedes\n'


def test_the_page_shows_an_authors_own_suite(tmp_path, page, axe_violations):
    file = write(tmp_path / "<b>.scenario", TABLE, UNCHECKED, FAILING, BROKEN)
    saved = tmp_path / "new" / "coverage.html"
    assert coverage("kravestorm", file, "--html", saved, "--data", tmp_path).exit_code == 2
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(saved.as_uri())
    assert requests == [saved.as_uri()]
    assert page.locator("img, script").count() == 0
    assert "Sore loser" in page.locator("details.warning").first.inner_text()

    concession, other = page.locator("[id='4.4.1']"), page.locator("[id='15.8.1']")
    concession.get_by_text("1 scenario").click()
    assert f"{MARKUP} {file}:15 (no expectation)" in concession.inner_text()
    assert "Cited" in concession.locator("h3").inner_text()
    assert "Left over" in other.locator("h3").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_label("Left over").check()
    assert (concession.is_visible(), other.is_visible()) == (False, True)
    page.get_by_label("Cited").check()
    assert (concession.is_visible(), other.is_visible()) == (True, False)
    # The checker takes long over a whole rulebook, and one chapter has every kind of markup.
    page.evaluate("document.querySelectorAll(\"section:not([id='17'])\").forEach(s => s.remove())")
    page.get_by_label("All").check()
    assert axe_violations(page) == []
