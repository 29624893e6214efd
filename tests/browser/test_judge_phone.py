"""The judge page on a real phone's terms: thumbs, plain HTTP, old Safari and any name."""

import io
import re
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import scenario_dsl
from rulesite import links

from .judge_page import opened, settled

BOARD = """game kravestorm
card "Imp": kraver, hp 3, attack 3
  attack ethos: deal 1 damage to target kraver
player Ana
  garrison "Imp"
player Ben
  garrison "Ox" (kraver, hp 6, max hp 3)
  hand "Peek" (whisper)
turn Ana, attack phase
"""
ATTACK = BOARD + 'Ana attacks Ben with "Imp"\n'
AS_SAFARI_15 = """
delete AbortSignal.timeout; delete Array.prototype.at; delete String.prototype.at;
delete SubmitEvent.prototype.submitter; delete HTMLDialogElement.prototype.showModal;
delete Element.prototype.checkVisibility; delete Object.hasOwn; delete window.structuredClone;
"""


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    settled(page)


def text(page):
    return page.locator("#scenario").input_value()


@pytest.mark.parametrize("pause", [0, 250])
def test_a_double_tap_enters_one_action(phone, live_server, pause):
    attack = opened(phone, live_server, BOARD).get_by_role("button", name="Attack Ben with Imp")
    attack.scroll_into_view_if_needed()
    box = attack.bounding_box()
    clicks = """([clientX, clientY, pause]) => new Promise((done) => {
      const how = { bubbles: true, cancelable: true, detail: 1, pointerType: "touch" };
      const tap = () => document.elementFromPoint(clientX, clientY)
        .dispatchEvent(new PointerEvent("click", { ...how, clientX, clientY }));
      tap();
      setTimeout(() => done(tap()), pause);
    })"""
    phone.evaluate(clicks, [box["x"] + 20, box["y"] + 20, pause])
    settled(phone)
    assert text(phone).split() == ATTACK.split()


def test_a_double_click_enters_one_action(phone, live_server):
    opened(phone, live_server, BOARD).get_by_role("button", name="Attack Ben with Imp").dblclick()
    settled(phone)
    assert text(phone).split() == ATTACK.split()


def test_back_closes_the_qr_code_and_only_then_undoes_an_edit(phone, live_server):
    press(opened(phone, live_server, BOARD), "Attack Ben with Imp")
    for leave in (phone.go_back, phone.get_by_role("button", name="Close").click):
        phone.get_by_role("link", name="QR code").click()
        expect(phone.get_by_role("dialog")).to_be_visible()
        leave()
        expect(phone.get_by_role("dialog")).to_be_hidden()
        phone.wait_for_function("() => !history.state")
        settled(phone)
        assert "Ana attacks" in text(phone)
    phone.go_back()
    expect(phone.locator("#scenario")).to_have_value(BOARD)


def test_the_qr_code_with_no_signal_leaves_the_ruling(phone, live_server):
    opened(phone, live_server, ATTACK).context.set_offline(True)
    phone.get_by_role("link", name="QR code").click()
    expect(phone.get_by_role("dialog")).to_contain_text("did not answer")


@pytest.mark.parametrize("undo", ["back", "button"])
def test_the_lines_that_went_are_named_and_come_back(phone, live_server, axe_violations, undo):
    start = ATTACK + 'Ana chooses "Ox"\n'
    opened(phone, live_server, start).locator(".tile", has_text="Ox").click()
    phone.locator(".unfolded").get_by_role("button", name="Remove").click()
    expect(phone.locator(".went")).to_contain_text('Ana chooses "Ox" (Ox was removed)')
    expect(phone.locator(".went")).to_be_in_viewport()
    assert not axe_violations(phone)
    phone.go_back() if undo == "back" else press(phone, "Undo")
    expect(phone.locator("#scenario")).to_have_value(start)


def test_on_plain_http_a_ruling_is_built_copied_printed_and_scanned(phone, named_server):
    site = named_server
    page = opened(phone, site, BOARD)
    assert page.evaluate("isSecureContext") is False
    press(page, "Attack Ben with Imp")
    link = f"{site}/kravestorm/judge?s={links.encode(text(page))}"
    page.get_by_role("button", name="Copy as text").click()
    page.wait_for_selector("[data-copied]")
    page.get_by_role("link", name="QR code").click()
    expect(page.locator(".qr-picture")).to_be_visible()
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    assert code.text == link
    press(page, "Close")
    page.emulate_media(media="print")
    expect(page.locator(".verdict .caveats")).to_be_visible()
    expect(page.locator(".printed-link")).to_have_text(f"Link: {link}")
    page.emulate_media(media="screen")
    page.get_by_role("radio", name="Text").check()
    page.locator("#scenario").fill("")
    page.keyboard.press("Control+V")
    assert "Caveat: The board as given breaks a rule: Ox has 6 HP" in text(page)
    assert text(page).endswith(link)


def test_the_page_works_without_what_safari_15_lacks(phone, live_server):
    phone.add_init_script(AS_SAFARI_15)
    press(opened(phone, live_server, BOARD), "Attack Ben with Imp")
    phone.locator(".decision").get_by_role("button", name="Ox").click()
    expect(phone.locator(".said")).to_contain_text("20 to 19 HP")
    phone.locator(".verdict .cite").first.tap()
    expect(phone.get_by_role("dialog").get_by_role("link", name="Open", exact=True)).to_be_visible()
    phone.get_by_role("radio", name="Text").check()
    phone.locator("#scenario").fill(BOARD + "Ana ")
    phone.keyboard.type("att")
    expect(phone.get_by_role("option", name="attacks")).to_be_visible()
    phone.locator("#scenario").fill(ATTACK)
    phone.get_by_role("link", name="QR code").click()
    expect(phone.get_by_role("heading", name="Scan to open")).to_be_visible()


def places(page, selector, words):
    """How far from the left each of these words starts, in an element laid out on one line."""
    return page.locator(selector).first.evaluate(
        """(element, words) => {
          element.style.whiteSpace = "nowrap";
          const node = element.firstChild, range = document.createRange();
          return words.map((word) => {
            const at = node.data.indexOf(word);
            range.setStart(node, at); range.setEnd(node, at + word.length);
            return range.getBoundingClientRect().left;
          });
        }""",
        words,
    )


@pytest.mark.parametrize("name", ["\u202eOx", "\u2067Ox", "Ox\u200f", "\u202e", "שור", "ثور كبير"])
def test_no_name_turns_the_verdict_round(phone, live_server, name):
    board = f"""game kravestorm
player Ana
  garrison "Imp" (kraver, hp 5, attack 6)
player Ben
  garrison "{name}" (kraver, hp 3)
turn Ana, attack phase
Ana attacks with "Imp"
"""
    lefts = places(opened(phone, live_server, board), ".said", ["destroyed", "20", " to ", "17"])
    assert lefts == sorted(lefts)
    shown = phone.locator("body").text_content() + phone.title()
    assert not re.search("[\u202a-\u202e\u2066-\u2069\u200f]", shown)


def test_two_right_to_left_names_keep_their_clauses(phone, live_server):
    board = ATTACK.replace("Imp", "שד").replace("Ox", "שור").replace("hp 6, max hp 3", "hp 9")
    opened(phone, live_server, board.replace("Ben", "בן") + 'Ana chooses "שור"\n')
    lefts = places(phone, ".script-lines code", ["בן", "שד"])
    assert lefts == sorted(lefts)


@pytest.mark.parametrize("game", ["kravestorm", "wonders", "redfaction", "fab"])
def test_long_names_do_not_overflow(phone, live_server, game):
    text = (Path(scenario_dsl.__file__).parent / "library/worked" / f"{game}.scenario").read_text(
        "utf-8"
    )
    text = re.sub(r"(?m)^ *expect.*\n", "", text).replace("Ana", "A" * 70).replace("Ben", "B" * 70)
    for name in set(re.findall(r'(?:card|scenario|question) "([^"]+)"', text)):
        text = text.replace(f'"{name}"', f'"{name.replace(" ", "")}{"W" * 80}"')
    opened(phone, live_server, text).locator(".tile.of-card").first.click()
    settled(phone)
    phone.evaluate("document.querySelectorAll('.ruling details').forEach((d) => (d.open = true))")
    expect(phone.locator(".said")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
