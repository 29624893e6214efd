import re

from playwright.sync_api import expect


def tap(page, name, within=None):
    scope = page.get_by_role("group", name=within, exact=True) if within else page
    scope.get_by_role("button", name=name, exact=True).first.click()
    expect(page.locator(".desk[aria-busy=true]")).to_have_count(0)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_battle_of_wonders_needs_no_typing(page, live_server):
    page.goto(f"{live_server}/wonders/judge")
    tap(page, "2", "Round")
    for player in ("Ben", "Ana"):
        tap(page, re.compile("^Add cards"), f"{player}: Realm 2")
        tap(page, "Add Wonder", f"{player}: Realm 2")
    tap(page, "Raise Power")
    tap(page, re.compile(r"^Attack in [Rr]ealm 2"))
    expect(page.locator(".said")).to_contain_text("Ana seizes a stone")
    assert fits(page)


def test_an_attack_on_a_base_needs_no_typing(page, live_server):
    page.goto(f"{live_server}/redfaction/judge")
    tap(page, "Add Room", "Ana: Base, from the Entrance")
    tap(page, "Add Character", "Ana: Attackers")
    tap(page, "Raise STR")
    tap(page, "Raise STR")
    tap(page, "Resolve the Combat Phase")
    expect(page.locator(".said")).to_contain_text("gets through Ana's base")
    assert fits(page)
