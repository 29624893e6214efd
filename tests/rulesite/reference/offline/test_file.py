import json
from collections import Counter
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from rules_text.model.book import Book
from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style
from rules_text.store.rulebooks import Rulebooks
from rulesite.cli import main
from rulesite.reference.offline.file import file_name, offline_file
from rulesite.web import create_app


class Parsed(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.ids, self.addresses, self.text = Counter(), Counter(), set(), ""
        self.feed(content.decode())

    def handle_starttag(self, tag, attrs):
        self.tags[tag] += 1
        self.ids.update(value for name, value in attrs if name == "id")
        self.addresses.update(value for name, value in attrs if name in ("href", "src", "action"))

    def handle_data(self, data):
        self.text += data


def export(data, *args):
    return CliRunner().invoke(
        main, ["export", *map(str, args), "--data", str(data)], catch_exceptions=False
    )


def book_of(*passages, label="first"):
    return Book("tea", "Tea", None, Edition(label, Layer.OFFICIAL, passages))


@pytest.mark.parametrize("data", ["plain_data", "official_data"])
def test_the_file_has_every_word_and_address_once_and_links_only_to_itself(request, data):
    book = Rulebooks(request.getfixturevalue(data)).book("kravestorm")
    page = Parsed(offline_file(book))
    for edition in filter(None, [book.official, book.plain]):
        assert set(edition.citations()) <= set(page.ids)
        texts = [block.text for passage in edition.passages for block in passage.blocks]
        assert [text for text in texts if text not in page.text] == []
    assert set(page.ids.values()) == {1}
    assert set(map(unquote, page.addresses)) - {f"#{id_}" for id_ in page.ids} == {"data:,"}
    assert "Rulesite, which is unofficial" in page.text
    assert ("Model-written summary, not official" in page.text) == bool(book.official)


def test_a_books_text_stays_text():
    markup = '</title></script><img src="x">&amp;{{ 1 }}'
    blocks = tuple(Block(style, f"{markup} 1.1 {markup}") for style in Style)
    page = Parsed(
        offline_file(
            book_of(
                Passage("1", None, Kind.CHAPTER, markup),
                Passage("1.1", "1", Kind.RULE, "", blocks),
                Passage(f"1.1({markup})", "1.1", Kind.KEYWORD, markup, blocks),
                label=markup,
            )
        )
    )
    assert (page.tags["img"], page.tags["script"]) == (0, 1)
    assert page.text.count(f"{markup} 1.1 {markup}") >= 2 * len(blocks)
    assert f"Edition {markup}" in page.text


def test_a_number_that_two_lists_share_is_no_address():
    steps = tuple(Block(Style.STEP, "Pour.", number) for number in (1, 2, 1))
    chapter = Passage("1", None, Kind.CHAPTER, "Tea")
    page = Parsed(offline_file(book_of(chapter, Passage("1.1", "1", Kind.RULE, "", steps))))
    assert (page.ids["1.1(1)"], page.ids["1.1(2)"], page.tags["ol"]) == (0, 1, 3)


@pytest.mark.parametrize("kind", [Kind.CHAPTER, Kind.RULE])
def test_the_contents_name_an_untitled_section_by_its_opening_words(kind):
    section = Passage("100", "1", kind, "", (Block(Style.PARAGRAPH, "Warm the pot. " * 20),))
    content = offline_file(book_of(Passage("1", None, Kind.CHAPTER, "Tea"), section))
    contents = Parsed(content.partition(b"<h2>Contents")[2].partition(b"</nav>")[0])
    assert contents.addresses == {"#1", "#100"}
    assert contents.text.count("Warm the pot.") == 4


def test_a_changed_rule_keeps_its_warning(tmp_path, import_wording):
    import_wording("Tea is brewed for four minutes.")
    content = offline_file(Rulebooks(tmp_path).book("kravestorm")).decode()
    rule = content.partition('id="1.1"')[2].partition('id="1.2"')[0]
    assert rule.index("Changed.") < rule.index("Tea is brewed") < rule.index("Model-written")


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("2026-01-16", "tea-rules-2026-01-16.html"),
        ('../V2 "final"\r\n', "tea-rules-v2-final.html"),
        ("第二版", "tea-rules.html"),
        ("x" * 80, f"tea-rules-{'x' * 70}.html"),
    ],
)
def test_the_file_name_is_safe(label, name):
    assert file_name(book_of(label=label)) == name


def test_the_command_and_the_site_give_the_same_file(plain_data, client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    download = client.get("/kravestorm/offline")
    name = "kravestorm-rules-plain.html"
    assert download.headers["Content-Disposition"] == f"attachment; filename={name}"
    assert f"Saved {name}" in export(plain_data, "kravestorm").stdout
    report = json.loads(export(plain_data, "kravestorm", "-o", "mine.html", "--json").stdout)
    assert (report["file"], report["bytes"]) == ("mine.html", len(download.data))
    assert (tmp_path / name).read_bytes() == (tmp_path / "mine.html").read_bytes() == download.data
    assert export(plain_data, "kravestorm", "-o", "-").stdout_bytes == download.data


def test_the_download_follows_an_import(tmp_path, import_wording):
    client = create_app(tmp_path).test_client()
    assert b"Tea is brewed" not in client.get("/kravestorm/offline").data
    import_wording("Tea is brewed.")
    assert b"Tea is brewed" in client.get("/kravestorm/offline").data
    assert client.get("/chess/offline").status_code == 404


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["kravstorm"], 'Did you mean "kravestorm"?'),
        (["kravestorm", "-o", "missing/book.html"], "missing/book.html: Cannot write this"),
        (["kravestorm", "-o", "missing/"], "Cannot write this"),
        (["kravestorm", "-o", "-", "--json"], "cannot both go to standard output"),
    ],
)
def test_unusable_input_writes_nothing(plain_data, tmp_path, monkeypatch, args, message):
    monkeypatch.chdir(tmp_path)
    result = export(plain_data, *args)
    assert result.exit_code == 2
    assert message in result.output
    assert list(tmp_path.iterdir()) == []
