import re

from playwright.sync_api import expect


def settled(page):
    expect(page.locator(".desk[aria-busy=true]")).to_have_count(0)


def tap(page, name, within=None):
    scope = page.get_by_role("group", name=within, exact=True) if within else page
    scope.get_by_role("button", name=name, exact=True).first.click()
    settled(page)


def add(page, zone, button):
    tap(page, re.compile("^Add cards"), zone)
    tap(page, button, zone)


def test_an_attack_a_defence_and_a_reaction_need_no_typing(page, live_server):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{live_server}/fab/judge")
    add(page, "Ana: Hand", "Add Attack")
    for _ in range(5):
        tap(page, "Raise Power")
    add(page, "Ben: Equipment", "Add Head")
    add(page, "Ben: Hand", "Add Defense Reaction")
    tap(page, re.compile("^Add cards"), "Ben: Hand")
    page.get_by_role("combobox", name="Add a card of the set").select_option(label="Bear Hug (red)")
    expect(page.get_by_role("button", name=re.compile("^Bear Hug"))).to_be_visible()
    settled(page)
    tap(page, "Play Attack 1", "Ana")
    expect(page.locator(".said")).to_contain_text("hits for 9")
    tap(page, "Defend with Head 1", "In this attack, Ben defends")
    expect(page.locator(".said")).to_contain_text("hits for 8")
    tap(page, re.compile("^Also defend with Bear Hug"), "In this attack, Ben defends with more")
    expect(page.locator(".said")).to_contain_text("hits for 5")
    tap(page, "Play Defense Reaction 1", "In this attack, Ben responds")
    expect(page.locator(".said")).to_contain_text("hits for 2")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
