import re

import pytest
from playwright.sync_api import expect

from .judge_page import opened

ATTACK = """game kravestorm
card "Fiend": kraver, hp 4, attack 4
  side effect: status roll 1-5 wasted
card "Hush": whisper
  effect: negate target attack
card "Nudge": whisper
  effect: target roll gets +10
player Ana
  garrison "Fiend", "Skater" (kraver, hp 2, overdosed), "Elk" (kraver, hp 6)
player Ben
  garrison "Goat" (kraver, hp 3, wasted)
  hand "Hush", "Nudge"
turn Ana, attack phase
Ana attacks with "Fiend"
"""


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name).click()


def written(page, line):
    expect(page.locator("#scenario")).to_have_value(re.compile(re.escape(line)))


def card(page, name):
    return page.locator(".stage .piece:visible", has_text=name)


def test_cards_lie_as_the_rulebook_turns_them(page, live_server):
    opened(page, live_server, ATTACK + "roll 20")
    press(page, "Before")
    boxes = [card(page, name).bounding_box() for name in ("Fiend", "Skater", "Elk")]
    assert boxes[0]["x"] < boxes[1]["x"] < boxes[2]["x"]

    def lies(name):
        return card(page, name).evaluate("""piece => {
            const face = piece.firstChild, style = getComputedStyle(face);
            const top = ["Top", "Right", "Bottom", "Left"].find(
                (side) => parseFloat(style[`border${side}Width`]) > 5);
            const status = face.querySelector(".status").textContent;
            return [status, top, face.offsetWidth > face.offsetHeight];
        }""")

    # 19.1.4: where the card's top edge points, and whether it lies on its side.
    assert lies("Fiend") == ["Ready", "Top", False]
    assert lies("Goat") == ["Wasted", "Bottom", False]
    assert lies("Skater") == ["Overdosed", "Right", True]
    press(page, "After")
    assert lies("Fiend") == ["Exhausted", "Left", True]


def test_stepping_marks_the_change_and_quotes_its_rule(page, live_server, worked):
    opened(page, live_server, worked)
    beside, marks = page.locator(".beside-step"), page.locator(".stage mark.change:visible")
    page.locator(".decisive .step", has_text="Thornback is dealt").get_by_role("button").click()
    expect(beside).to_be_in_viewport(ratio=1)
    expect(beside).to_contain_text("A Wasted one takes 2 extra.")
    expect(card(page, "Thornback")).to_contain_text("hp 0/3")
    expect(marks).to_have_text(["was 3/3"])
    expect(page.locator(".during .pending")).to_contain_text("Bog Brute's attack")
    page.keyboard.press("ArrowRight")
    expect(beside).to_contain_text("Thornback is destroyed.")
    expect(marks).to_have_text(["left", "from Garrison"])
    press(page, "Step forward")
    expect(marks).to_have_count(0)
    press(page, "Step back")
    page.keyboard.press("ArrowLeft")
    expect(marks).to_have_text(["was 3/3"])
    press(page, "Before")
    page.keyboard.press("ArrowLeft")
    expect(card(page, "Bog Brute")).to_contain_text("Ready")
    expect(marks).to_have_count(0)


def test_arrow_keys_in_a_field_move_only_its_caret(page, live_server, worked):
    page.set_viewport_size({"width": 1200, "height": 900})
    opened(page, live_server, worked)
    page.get_by_role("searchbox").press("ArrowRight")
    expect(page.locator(".position")).to_contain_text("After")
    page.locator(".said").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".position")).to_contain_text("Step 1 of")


def test_without_scripts_both_boards_and_the_trace_are_there(
    page_without_scripts, live_server, worked
):
    page = page_without_scripts
    opened(page, live_server, worked)
    expect(card(page, "Bog Brute")).to_contain_text(["Ready", "Exhausted"])
    routine = page.get_by_text("Ben has priority and passes.")
    expect(routine).to_be_hidden()
    page.get_by_text("Whole trace").click()
    expect(routine).to_be_visible()


@pytest.mark.parametrize("reader", ["page", "page_without_scripts"])
def test_a_die_is_answered_with_a_button(request, reader, live_server):
    page = request.getfixturevalue(reader)
    opened(page, live_server, ATTACK)
    expect(page.locator(".decision button")).to_have_text(["1–5 chance 1/4", "6–20 chance 3/4"])
    press(page, "1–5 chance")
    written(page, "roll 1")
    expect(page.locator(".said")).to_contain_text("Fiend is Wasted")
    expect(page.locator(".said")).to_be_in_viewport()
    expect(page.locator(".decision")).to_have_count(0)


def test_outcomes_stand_side_by_side_and_one_can_be_taken(page, live_server, gamble):
    opened(page, live_server, gamble)
    first, second = (page.locator(".outcome").nth(n).bounding_box() for n in (0, 1))
    assert first["y"] == second["y"]
    assert first["x"] < second["x"] < 360
    press(page, "Take outcome", page.locator(".outcome", has_text="draws 4"))
    written(page, "roll 10")
    expect(page.locator(".said")).to_contain_text("draws 4")
    press(page, "Step forward")
    expect(page.locator(".position")).to_contain_text("Step 1 of")


def test_what_if_offers_legal_responses_and_explains_the_rest(page, live_server):
    opened(page, live_server, ATTACK + "roll 20")
    ana = page.locator(".what-if", has_text="What if Ana responds?")
    expect(ana).to_contain_text("Ana has no legal response")
    ben = page.locator(".what-if", has_text="What if Ben responds?").first
    ben.locator("summary").click()
    expect(ben.get_by_role("button")).to_have_text(["Play Hush"])
    expect(ben).to_contain_text("Illegal: Play Nudge")
    press(page, "Play Hush", ben)
    written(page, 'Ben plays "Hush"')
    expect(page.locator(".decisive")).to_contain_text("negated")


def test_a_response_is_offered_at_its_own_step(page, live_server):
    opened(page, live_server, ATTACK + "roll 3")
    page.get_by_text("Whole trace").click()
    passes = page.locator(".trace .step", has_text="Ben has priority and passes.")
    passes.last.get_by_role("button").click()
    press(page, "Play Nudge", page.locator(".beside-step"))
    written(page, 'Ben plays "Nudge"')
    expect(card(page, "Fiend")).to_contain_text("Exhausted")  # 3 + 10 is off the table.


def test_the_warning_and_verdict_share_the_first_screen_and_a_reading_can_be_taken(
    page, live_server, unsettled
):
    opened(page, live_server, unsettled)
    expect(page.locator(".unsettled")).to_be_in_viewport(ratio=1)
    expect(page.locator(".said")).to_be_in_viewport(ratio=1)
    first, second = (one.bounding_box() for one in page.locator(".reading").all())
    assert first["y"] == second["y"]
    for name, hp in (("permanent", 17), ("attack", 16)):
        press(page, f"Take “{name}”")
        written(page, f"reading combat-keyword-category = {name}")
        expect(page.locator(".said")).to_contain_text(f"20 to {hp} HP")


def test_print_has_the_ruling_and_its_link_and_no_controls(page, live_server, worked):
    opened(page, live_server, worked)
    press(page, "Step forward")
    page.emulate_media(media="print")
    for part in (".ruling > header", ".said", ".deciding", ".before", ".final", ".decisive"):
        expect(page.locator(part)).to_be_visible()
    expect(page.locator(".edition")).to_be_visible()
    expect(page.locator(".printed-link")).to_be_visible()
    expect(page.locator(".printed-link")).to_contain_text(f"{live_server}/kravestorm/judge?s=")
    expect(page.locator(":is(button, input, textarea, select, .button):visible")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("dark", 360), ("light", 1200)])
def test_a_step_with_long_names_fits_and_axe_finds_nothing(
    page, live_server, axe_violations, scheme, width
):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 720})
    opened(page, live_server, ATTACK.replace("Goat", "<i>" + "Goat" * 12))
    page.locator(".decisive .step", has_text="is destroyed").first.get_by_role("button").click()
    expect(page.locator(".during .gone:visible")).to_contain_text("<i>Goat")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert axe_violations(page) == []
