"""Copying, printing and scanning a ruling."""

import io
import random
import re

import pytest
import zxingcpp
from PIL import Image

from rulesite import links
from rulesite.web import create_app
from rulesite.web.serving.site import site_of

JUDGE = "/kravestorm/judge"


def padded(text, count):
    """With a comment that does not compress: it adds about 1.8 characters of token a byte."""
    return f"{text}# {random.Random(0).randbytes(count).hex()}\n"


def pasted(page):
    page.locator(".switch").get_by_text("Text").click()
    page.fill("#scenario", "")
    page.press("#scenario", "ControlOrMeta+v")
    return page.input_value("#scenario")


@pytest.mark.parametrize("button", ["Copy link", "Copy as text"])
def test_copying_works_on_an_insecure_origin(page, named_server, worked, button):
    link = f"{named_server}{JUDGE}?s={links.encode(worked)}"
    page.goto(link)
    assert page.evaluate("[isSecureContext, typeof navigator.clipboard]") == [
        False,
        "undefined",
    ]
    page.get_by_role("button", name=button).click()
    page.wait_for_selector("[data-copied]")
    *words, last = pasted(page).splitlines()
    assert last == link
    assert any("20 to 17 HP" in line for line in words) == (button == "Copy as text")


def scanned(page):
    """What a reader makes of the whole screen, at one pixel to the CSS pixel."""
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())), try_invert=False)
    return code


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_finest_code_scans_after_one_tap(page, live_server, worked, axe_violations, theme):
    candidates = (f"{live_server}{JUDGE}?s={links.encode(padded(worked, n))}" for n in range(600))
    link = max((each for each in candidates if len(each) <= 1200), key=len)
    page.emulate_media(color_scheme=theme)
    page.goto(link)
    page.get_by_role("link", name="QR code").click()
    picture = page.locator("dialog .qr-picture svg")
    assert picture.bounding_box()["width"] >= 340
    assert picture.get_attribute("viewBox") == "0 0 105 105"  # Version 20 and its margin.
    assert scanned(page).text == link
    assert not axe_violations(page)
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.id") == "share-qr"


def test_the_code_needs_no_script(page_without_scripts, live_server, worked):
    page, link = page_without_scripts, f"{live_server}{JUDGE}?s={links.encode(worked)}"
    page.goto(link)
    page.get_by_role("link", name="QR code").click()
    page.wait_for_selector(".qr")
    assert scanned(page).text == link


def test_the_print_button_prints(page, live_server, worked):
    page.goto(f"{live_server}{JUDGE}?s={links.encode(worked)}")
    page.evaluate("addEventListener('beforeprint', () => (document.body.id = 'printed'))")
    page.get_by_role("button", name="Print").click()
    page.wait_for_selector("#printed")


def test_typing_stores_nothing_and_loses_nothing(page, own_server, tmp_path, worked):
    def stored(text):
        code = site_of(create_app(tmp_path / "other")).log.store_link(text)
        return page.request.get(f"{own_server}{JUDGE}?l={code}").ok

    text = padded(worked, 2500)
    page.goto(f"{own_server}{JUDGE}?view=text")
    page.fill("#scenario", text)
    page.get_by_text("press Run to store a short one").wait_for()
    page.reload()
    page.get_by_text("press Run to store a short one").wait_for()
    assert not stored(text)
    page.get_by_role("button", name="Run").click()
    page.wait_for_url(re.compile(r"\?l="))
    assert stored(text)
