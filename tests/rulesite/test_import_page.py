import html
from io import BytesIO

import pytest
from click.testing import CliRunner

from rulesite.cli import main

RULES = (
    f"1.{n}. A guest naps for {n} minutes, unless the kettle has boiled." for n in range(1, 41)
)
BOOK = "\n".join(["Tea Duel Core Rules", "1. Guests", *RULES]).encode()


@pytest.fixture
def head(client_as, tmp_path):
    return client_as(tmp_path / "site", "head-judge")


def upload(client, content=BOOK, name="tea.txt", **fields):
    return client.submit("/keys/import", file=(BytesIO(content), name), **fields)


@pytest.mark.parametrize(
    ("content", "fields", "status"),
    [
        (BOOK, {"game": "tea", "edition": "First"}, 200),
        (BOOK, {}, 400),
        (BOOK, {"game": "Tea Duel"}, 400),
        (BOOK, {"game": "keys"}, 400),
        (b"", {"game": "tea"}, 400),
        (b"x" * 5_000_001, {"game": "tea"}, 400),
    ],
    ids=["stored", "unknown", "bad id", "reserved id", "empty", "too large"],
)
def test_the_page_says_what_the_command_says(head, tmp_path, monkeypatch, content, fields, status):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tea.txt").write_bytes(content)
    options = [f"--{name}={value}" for name, value in fields.items()]
    said = CliRunner().invoke(main, ["import", "tea.txt", "--data=other", *options]).output
    response = upload(head, content, **fields)
    assert response.status_code == status
    assert said
    assert all(line in html.unescape(response.text) for line in said.splitlines())
    assert head.get("/tea/rules/1.40").status_code == (200 if status == 200 else 404)


def test_an_edition_can_be_stored_without_being_shown(head):
    upload(head, game="tea", edition="First")
    upload(head, BOOK.replace(b"naps", b"sings"), game="tea", edition="Next", current="no")
    assert head.get("/api/v1/tea/rules").json["edition"] == "First"


def test_a_mistake_keeps_what_was_typed(head):
    page = head.submit("/keys/import", game="tea", edition="Spring").text
    assert "Choose the rulebook’s file" in page
    assert 'value="Spring"' in page


def test_a_judge_cannot_import(client_as, tmp_path):
    judge = client_as(tmp_path)
    assert judge.get("/keys/import").status_code == 403
    refused = upload(judge, game="tea", edition="Spring")
    assert (refused.status_code, "Spring" in refused.text) == (403, True)
    assert not (tmp_path / "books").exists()


def test_an_upload_over_the_limit_is_refused_unread(head):
    claimed = {"CONTENT_LENGTH": "101000000", "CONTENT_TYPE": "multipart/form-data; boundary=x"}
    response = head.post("/keys/import", environ_overrides=claimed)
    assert (response.status_code, "at most 100 MB" in response.text) == (413, True)


def test_an_imported_book_stays_text_on_its_pages(head):
    markup = "<kbd x='\"'>"
    book = BOOK.replace(b"naps", f"naps `{markup}`".encode())
    fields = {"game": "tea", "edition": markup, "title": markup}
    pages = [upload(head, book, f"../{markup[:4]}>.txt", **fields)]
    paths = "/", "/tea/", "/tea/rules/1.1", "/tea/peek/1.1", "/tea/search?q=naps", "/tea/offline"
    pages += map(head.get, paths)
    for page in pages:
        assert page.status_code == 200
        assert "&lt;kbd" in page.text
        assert "<kbd" not in page.text
