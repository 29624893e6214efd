"""The offline file, opened from the disk with the network off."""

import random
import re

import pytest
from playwright.sync_api import expect

from rules_text.model.book import Book
from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style
from rules_text.store.rulebooks import Rulebooks
from rulesite.reference.offline.file import offline_file


def saved(book, folder):
    path = folder / "book.html"
    path.write_bytes(offline_file(book))
    return path


def opened(page, path):
    page.context.set_offline(True)
    page.goto(path.as_uri())
    return page


def enter(page, typed):
    page.get_by_role("searchbox").fill(typed)
    page.keyboard.press("Enter")


def expect_at(page, citation):
    target = page.locator(":target")
    expect(target).to_have_id(citation)
    expect(target).to_be_in_viewport()
    expect(page.locator("#_found")).to_be_hidden()
    assert target.bounding_box()["y"] >= page.locator("header").bounding_box()["height"]


@pytest.fixture(scope="module")
def plain_file(plain_data, tmp_path_factory):
    return saved(Rulebooks(plain_data).book("kravestorm"), tmp_path_factory.mktemp("offline"))


def test_one_tap_saves_a_file_that_makes_no_request(page, live_server, tmp_path):
    page.goto(f"{live_server}/kravestorm/", wait_until="networkidle")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save for offline use").click()
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    opened(page, path)
    page.locator("header").get_by_text("Glossary").click()
    page.locator("#_index a", has_text="Pierce").click()
    expect_at(page, "29.2(pierce)")
    assert requests == [path.as_uri()]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_typed_citation_jumps_as_on_the_site(page, plain_file, plain_data):
    book = Rulebooks(plain_data).book("kravestorm")
    opened(page, plain_file)
    for typed in ["15.1", "CR 15.10.", "§17.2.1 (18)", "29.2(Second Sight)", "glossary(hand)", "4"]:
        enter(page, typed)
        expect_at(page, book.find(typed))
    page.go_back()
    expect(page.locator(":target")).to_have_id("glossary(hand)")


def typings(book, citation):
    """Ways to type a citation, some of which name nothing."""
    rule, _, inside = citation.rstrip(")").partition("(")
    if rule[0].isdigit():
        parts = re.findall(r"\d+|[a-z]+", rule)
        rules = [rule, f"CR {rule}.", f"0{rule}", *(mark.join(parts) for mark in ".-–"), f"{rule}9"]
    else:
        name = book.title_of(rule)
        rules = [rule, name, name.replace("'", "’"), name.replace("'", ""), name.replace("-", " ")]
    ends = (
        [f"({inside})", f" ({inside.replace('-', ' ')})", f"({inside}", f".{inside}"]
        if inside
        else ["", "(1)"]
    )
    rules.append(re.sub(r"\.(\w+)$", r"(\1)", rule))
    return [typed for each in rules for end in ends for typed in (each + end, each.upper() + end)]


FIRST_HITS = """(typings) => typings.map((typed) => {
  const input = document.querySelector("input");
  input.value = typed;
  input.dispatchEvent(new Event("input"));
  const link = document.querySelector("#_found a");
  const goes = document.querySelector("[role=status]").textContent.startsWith("Go to");
  return [goes, link && decodeURIComponent(link.hash.slice(1))];
})"""


def numbered(*ids):
    rules = (Passage(id_, "7", Kind.RULE, "", (Block(Style.PARAGRAPH, "Pour."),)) for id_ in ids)
    passages = (Passage("7", None, Kind.CHAPTER, "Tea"), *rules)
    return Book("tea", "Tea", None, Edition("1", Layer.OFFICIAL, passages))


@pytest.mark.parametrize("game", ["kravestorm", "fab", "wonders", "redfaction", "other"])
def test_whatever_the_site_looks_up_the_file_does(page, plain_data, tmp_path, game):
    others = numbered(
        "7-1", "7-1-2", "7-10", "702.2c", "053.1", "383.3.c.1", "704.5aa", "7.2.a", "ii.b.3"
    )
    book = others if game == "other" else Rulebooks(plain_data).book(game)
    citations = [*book.leading.citations()]
    chosen = random.Random(1).sample(citations, min(len(citations), 60))
    chosen += [card for card, name in book.cards.items() if not name.replace(" ", "").isalpha()]
    typed = sorted({each for citation in chosen for each in typings(book, citation)})
    typed += book.aliases
    hits = opened(page, saved(book, tmp_path)).evaluate(FIRST_HITS, typed)
    found = {each: first if goes else None for each, (goes, first) in zip(typed, hits, strict=True)}
    assert found == {each: book.find(each) for each in typed}


def test_a_name_that_is_run_together_or_misspelt_is_offered(page, plain_data, tmp_path):
    opened(page, saved(Rulebooks(plain_data).book("fab"), tmp_path))
    hits = page.evaluate(FIRST_HITS, ["bearhug", "baer hug", "serpants kiss", "serpents kis"])
    assert hits == [[False, "bear-hug"]] * 2 + [[False, "serpents-kiss"]] * 2


def test_the_bar_says_official_only_over_official_text(page, official_data, tmp_path):
    opened(page, saved(Rulebooks(official_data).book("kravestorm"), tmp_path))
    enter(page, "17.3.9")
    expect(page.locator(".official-bar")).to_be_in_viewport()
    page.locator(".point").nth(2).evaluate("(point) => point.scrollIntoView()")
    expect(page.locator(".official-bar")).not_to_be_in_viewport()
    assert "Official text" not in page.inner_text("header")


def test_a_missing_number_is_never_opened_as_another_rule(page, plain_file):
    enter(opened(page, plain_file), "17.3.99")
    expect(page.get_by_role("status")).to_contain_text("There is no rule 17.3.99.")
    expect(page.locator("#_found .number")).to_have_text("17.3")
    expect(page.locator(":target")).to_have_count(0)


def test_find_works_as_you_type_and_by_keyboard(page, plain_file):
    opened(page, plain_file).keyboard.press("/")
    page.keyboard.type("OVERWHELM")
    expect(page.locator("#_found mark").first).to_have_text("Overwhelm")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_at(page, "29.2(overwhelm)")
    for typed in ["overwhelm zebra", "*[\\", "_found zebra"]:
        enter(page, typed)
        expect(page.get_by_role("status")).to_contain_text("Nothing has all those words")
    page.keyboard.press("Escape")
    expect(page.locator("#_found")).to_be_hidden()


def test_it_can_be_read_without_scripts(page_without_scripts, plain_file):
    page = opened(page_without_scripts, plain_file)
    expect(page.locator("input")).to_be_hidden()
    page.locator("summary").nth(16).click()
    page.locator("#_contents a[href='#17.2']").click()
    expect_at(page, "17.2")
    page.locator("[id='17.2.7'] .wording a[href='#27.6']").click()
    expect_at(page, "27.6")


def test_a_hit_in_the_summary_says_so_and_shows_markup_as_text(page, tmp_path, import_wording):
    import_wording("Crème <b>brûlée</b> is served.")
    opened(page, saved(Rulebooks(tmp_path).book("kravestorm"), tmp_path))
    hit = page.locator("#_found li").first
    page.get_by_role("searchbox").fill("brulee crem")
    expect(hit).to_contain_text("Crème <b>brûlée</b> is served.")
    expect(hit).to_contain_text("Changed in this edition")
    expect(hit).not_to_contain_text("Model-written")
    page.get_by_role("searchbox").fill("overwhelm")
    expect(hit).to_contain_text("Model-written summary, not official")


def tea_book(ids):
    rules = (
        Passage(id_, "1", Kind.RULE, "", (Block(Style.PARAGRAPH, f"Pour cup {n}."),))
        for n, id_ in enumerate(ids)
    )
    passages = (Passage("1", None, Kind.CHAPTER, "Tea"), *rules)
    return Book("tea", "Tea", None, Edition("first", Layer.OFFICIAL, passages))


def test_a_long_book_in_any_numbering_style(page, tmp_path):
    styles = ["100.1a", "1-2-1-1", "383.3.c.1", "002"]
    opened(page, saved(tea_book([*(f"1.{n}" for n in range(3000)), *styles]), tmp_path))
    for citation in styles:
        enter(page, f"{citation.upper()}.")
        expect_at(page, citation)
    page.get_by_role("searchbox").fill("pour")
    expect(page.get_by_role("status")).to_have_text("3004 matches")
    expect(page.locator("#_found li")).to_have_count(30)
    page.locator("#_found button").click()
    expect(page.locator("#_found li")).to_have_count(60)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing(page, axe_violations, tmp_path, scheme):
    page.emulate_media(color_scheme=scheme)
    official = tea_book(["1.1", "1.2"]).official
    entry = Passage("1.1(cup)", "1.1", Kind.KEYWORD, "Cup", (Block(Style.STEP, "See 1.2.", 1),))
    plain = Edition("summary", Layer.PLAIN, (*official.passages, entry))
    opened(page, saved(Book("tea", "Tea", plain, official), tmp_path))
    assert axe_violations(page) == []
    page.get_by_role("searchbox").fill("cup")
    assert axe_violations(page) == []
