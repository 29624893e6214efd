"""Working the judge page."""

from playwright.sync_api import expect

from rulesite import links


def address(server, text):
    """`text` opens with its `game` line."""
    game = text.partition("game ")[2].split()[0]
    return f"{server}/{game}/judge?s={links.encode(text)}"


def opened(page, server, text):
    page.goto(address(server, text))
    return page


def settled(page):
    """The page dims its answer until it has caught up with the text."""
    expect(page.locator(".desk[aria-busy=true]")).to_have_count(0, timeout=20_000)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
