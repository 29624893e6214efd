"""What holds for every route, so that a new one cannot forget it."""

import re
from html.parser import HTMLParser
from urllib.parse import quote

import pytest

MARKUP = "'\"></textarea></title><kbd data-typed>"
NAME = "'><kbd data-typed>"  # A name in a scenario has no double quote.
QUERY = dict.fromkeys(
    [
        "q",
        "s",
        "l",
        "example",
        "old",
        "new",
        "only",
        "tag",
        "event",
        "judge",
        "show",
        "page",
        "said",
    ],
    MARKUP,
)

# They write nothing of the event's, though the judge page may store a short link.
OPEN_POSTS = {
    "api.deck",
    "deck.deck",
    "judge.card_reading",
    "judge.completions",
    "judge.matching_cards",
    "judge.mistakes",
    "api.run",
    "judge.judge",
    "keys.paste",
    "ruling_forms.new",
    "sharing.qr",  # It stores only a short link, within an allowance (test_request_limits.py).
}


class Faults(HTMLParser):
    """Typed text that became markup, and whatever the content policy would block."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        names = {name for name, _ in attrs}
        inline = tag == "style" or (tag == "script" and "src" not in names)
        if inline or any(re.fullmatch("data-typed|style|on.*", name) for name in names):
            self.found.append(self.get_starttag_text())


def routes(client, method):
    """Each route as its endpoint and an address."""
    for rule in client.application.url_map.iter_rules():
        if method in rule.methods:
            path = rule.rule.replace("<game>", "kravestorm")
            path = re.sub("<int[^>]*>", "1", path)
            yield rule.endpoint, re.sub("<[^>]*>", quote(MARKUP), path)


@pytest.fixture
def marked(worked):
    text = worked.replace("Bog Brute", NAME)
    assert NAME in text
    return f"{text}\n# {MARKUP}\n"


def check(response):
    assert response.status_code < 500, response.request.path
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    if response.mimetype == "text/html" and "Content-Disposition" not in response.headers:
        assert Faults(response.text).found == [], response.request.path


def test_every_post_that_writes_needs_a_key_and_its_token(client_as, tmp_path):
    head = client_as(tmp_path, "head-judge")
    visitor = head.application.test_client()
    for endpoint, path in routes(head, "POST"):
        if endpoint not in OPEN_POSTS:
            assert visitor.post(path, data={"csrf_token": head.token}).status_code == 403, path
            assert head.post(path).status_code == 403, path


def test_users_text_stays_text(client_as, tmp_path, marked):
    head = client_as(tmp_path, "head-judge")
    form = dict.fromkeys(
        ["question", "answer", "judge", "event", "tags", "note", "name", "list"], MARKUP
    )
    assert head.submit("/kravestorm/rulings", scenario=marked, **form).status_code == 303
    assert "&lt;kbd" in head.get("/kravestorm/rulings/1").text
    for _, path in routes(head, "GET"):
        check(head.get(path))
        check(head.get(path, query_string=QUERY))
    for endpoint, path in routes(head, "POST"):
        for scenario in (marked, MARKUP) if endpoint != "keys.leave" else ():
            check(head.submit(path, scenario=scenario, **form))
            check(head.post(path, data={"scenario": scenario, **form}))
