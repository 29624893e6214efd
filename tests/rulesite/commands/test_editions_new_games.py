"""Importing a new game: ids, editions, PDFs, a killed import and a running site."""

import json
import textwrap

import pytest
from click.testing import CliRunner

from rules_text.readers.formats import pdf, source
from rules_text.store.rulebooks import Rulebooks
from rulesite.cli import main
from rulesite.web import create_app


def rule(n, verb="naps"):
    return f"A guest {verb} for {n} minutes, unless the kettle has boiled or the host has said no."


def book(verb="naps", dated="2024-01-01"):
    rules = (f"1.{n}. {rule(n, verb)}" for n in range(1, 41))
    return "\n".join(["Tea Duel Core Rules", f"Updated {dated}", "1. Guests", *rules])


def as_pdf(pages, trailer=""):
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"]
    for lines in pages:
        text = "BT /F 10 Tf 14 TL 50 780 Td " + "".join(f"({line})' " for line in lines) + "ET"
        objects.append(f"<</Length {len(text)}>>stream\n{text}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects)} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>"
        )
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def printed(text, head="Tea Duel Core Rules"):
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 60)]
    pages = [lines[start : start + 22] for start in range(0, len(lines), 22)]
    return [[head, *page, f"Page {n} of {len(pages)}"] for n, page in enumerate(pages, 1)]


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def run(data, tmp_path):
    def run(content, *options, game="tea"):
        file = tmp_path / "book"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        arguments = ["import", str(file), "--game", game, *options, "--data", str(data), "--json"]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        answer = json.loads(result.output)
        assert result.exit_code == (2 if "error" in answer else 0)
        return answer.get("error") or answer["imports"][0]

    return run


def test_the_books_own_date_decides_which_edition_is_current(run):
    assert run(book(dated="2024-06-01"))["current"] == "2024-06-01"
    older = run(book("hums"))
    assert (older["edition"], older["current"]) == ("2024-01-01", "2024-06-01")
    assert 'older than "2024-06-01"' in older["warnings"][0]
    assert run(book("hums"), "--current")["current"] == "2024-01-01"
    assert run(book("sighs", "2025-01-01"), "--edition", "new")["current"] == "new"
    assert run(book(dated="2024-06-01"))["current"] == "new"


def test_versions_compare_as_numbers(run):
    run(book(dated="v1.10"))
    assert run(book("hums", "v1.9"))["current"] == "1.10"


def test_a_title_stays_until_another_is_given(run, data):
    assert run(book())["title"] == "Tea Duel"
    run(book(), "--title", "High Tea")
    run(book("hums"))
    assert Rulebooks(data).book("tea").title == "High Tea"


def test_no_game_can_take_an_address_of_the_site(run, data):
    tops = {route.rule.split("/")[1] for route in create_app(data).url_map.iter_rules()}
    for game in [*(top for top in tops if "<" not in top), "Tea", "a/b", "..", "-a", "a" * 41]:
        assert "id" in run(book(), game=game)["message"], game
    assert not (data / "books").exists()


def test_another_book_is_not_filed_under_a_known_game(run):
    assert "not the Kravestorm rulebook" in run(book(), game="kravestorm")["message"]


def test_a_running_site_shows_a_new_game_and_then_its_new_edition(run, data):
    client = create_app(data).test_client()
    assert client.get("/tea/").status_code == 404
    run(book())
    assert "Tea Duel" in client.get("/").text
    assert "naps for 7" in client.get("/tea/rules/1.7").text
    assert client.get("/api/v1/tea/search?q=naps").json["results"]
    run(book("yodels", "2025-01-01"))
    assert "yodels" in client.get("/api/v1/tea/search?q=yodels").json["results"][0]["snippet"]


def test_a_pdf_gives_what_its_text_does(run):
    report = run(as_pdf(printed(book())))
    assert [each["what"] for each in report["left_out"]] == ["page numbers", "running heads"]
    assert (report["title"], report["found"]["rules"]) == ("Tea Duel", 40)
    assert run(book())["already_stored"]


def test_kravestorm_as_a_pdf(run, data, rulebooks):
    text = (rulebooks / "kravestorm.txt").read_text(encoding="utf-8")
    plain = text.encode("ascii", "replace").decode().replace("(", "[").replace(")", "]")
    report = run(as_pdf(printed(plain, "Rules of play")), game="kravestorm")
    assert report["found"]["rules"] == 979
    assert "Rules of play" not in repr(Rulebooks(data).book("kravestorm").official)


def test_kravestorm_hard_wrapped(run, data, rulebooks):
    def words():
        passages = Rulebooks(data).book("kravestorm").official.passages
        return [(each.id, each.title, each.text.split()) for each in passages]

    text = (rulebooks / "kravestorm.txt").read_text(encoding="utf-8")
    run(text, game="kravestorm")
    expected = words()
    run("\n".join(textwrap.fill(line, 72) for line in text.splitlines()), game="kravestorm")
    assert words() == expected


LOCKED = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(as_pdf([[], ["2"]]), "scan", id="scan"),
        pytest.param(as_pdf(printed(book()), LOCKED), "encrypted", id="encrypted"),
        pytest.param(as_pdf(printed(book()))[:300], "damaged", id="cut"),
        pytest.param("Tea is nice.\nSo is cake.", "no numbered rules", id="prose"),
        pytest.param(book() + "\n" + book(), "one copy", id="two copies"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(run, data, content, message):
    assert message in run(content)["message"]
    assert not data.exists()


def test_the_limits_of_a_pdf(run, monkeypatch):
    monkeypatch.setattr(source, "MAX_MEGABYTES", 0.001)
    assert "text is over the limit" in run(as_pdf(printed(book())))["message"]
    monkeypatch.setattr(pdf, "MAX_PAGES", 2)
    assert "limit of 2 pages" in run(as_pdf(printed(book())))["message"]


@pytest.mark.parametrize(("options", "bar"), [([], True), (["--json"], False)])
def test_a_terminal_gets_a_progress_bar(data, tmp_path, in_a_terminal, options, bar):
    (tmp_path / "book").write_text(book(), encoding="utf-8")
    status, shown = in_a_terminal(
        "import", tmp_path / "book", "--game", "tea", "--data", data, *options
    )
    assert (status, "100%" in shown) == (0, bar)
