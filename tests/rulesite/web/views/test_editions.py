import html
import re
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
    without_options = said.replace(" Use --game.", "").splitlines()
    assert all(line in html.unescape(response.text) for line in without_options)
    assert not re.search(r"--\w", response.text)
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


CUT = b"\n".join(BOOK.splitlines()[:12])


def press(client, page, words):
    """Sends the form of the button with these words, as a browser would."""
    [form] = [form for form in page.text.split("<form")[1:] if f">{words}</button>" in form]
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form.partition("</form")[0])
    return client.post("/keys/import", data={name: html.unescape(v) for name, v in fields})


def labels(client, game="tea"):
    editions = client.get(f"/api/v1/{game}/editions").json["editions"]
    return [each["label"] + "*" * each["current"] for each in editions]


@pytest.mark.parametrize("current", ["", "yes"])
def test_a_doubtful_file_is_confirmed_without_choosing_it_again(head, client_as, tmp_path, current):
    upload(head, game="tea", edition="1")
    asked = upload(head, CUT, game="tea", edition="2", current=current)
    assert "only 10 of the 40 rules" in asked.text
    assert labels(head) == ["1*"]
    another_worker = client_as(tmp_path / "site", "head-judge")
    for _ in "two taps":
        assert press(another_worker, asked, "Import it anyway").status_code == 200
    assert labels(head) == ["1", "2*"]


def test_a_yes_is_not_for_the_next_file(head):
    upload(head, game="tea", edition="1")
    assert upload(head, CUT, game="tea", answer="yes").status_code == 409


@pytest.mark.parametrize("token", ["0" * 32, "../../keys.sqlite3"])
def test_a_file_that_is_no_longer_kept_is_asked_for(head, token):
    assert "file again" in head.submit("/keys/import", game="tea", kept=token).text


def test_the_form_offers_the_games_and_names_a_new_one(head):
    assert upload(head, game="+", title="Tea & Cake’s Duel").status_code == 200
    form = html.unescape(head.get("/keys/import").text)
    assert '<option value="tea-cakes-duel">Tea & Cake’s Duel<' in form
    assert '<option value="kravestorm">' in form


@pytest.mark.parametrize(
    ("content", "title"),
    [
        (BOOK, "Teatime"),
        (BOOK.replace(b"naps", b"hums"), "Teatime"),
        (BOOK.replace(b"Tea Duel", b"Our"), "Teatime"),
        (BOOK.replace(b"naps", b"hums").replace(b"Tea Duel", b"Our"), "Tea Duel"),
    ],
    ids=["the same file", "the book's name", "its rules", "the name typed"],
)
def test_a_game_that_is_here_already_is_not_added_twice(head, content, title):
    upload(head, game="tea", edition="1")
    asked = upload(head, content, game="+", title=title, edition="2")
    assert asked.status_code == 409
    press(head, asked, "Add it to Tea Duel")
    assert labels(head) == ["1", "2*"]
    assert "Teatime" not in head.get("/").text


def test_the_file_tells_an_imported_game_too(head):
    assert 'value="Tea Duel"' in upload(head).text
    upload(head, game="tea", edition="1")
    press(head, upload(head, BOOK.replace(b"naps", b"hums"), edition="2"), "Add it to Tea Duel")
    assert labels(head) == ["1", "2*"]


def test_a_separate_game_can_still_be_added(head):
    upload(head, game="tea", edition="1")
    press(head, upload(head, game="+", title="Teatime", edition="2"), "Add a separate game")
    assert (labels(head), labels(head, "teatime")) == (["1*"], ["2*"])
