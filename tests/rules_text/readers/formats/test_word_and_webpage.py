"""Word files and web pages, whose numbers need not be in their text."""

import subprocess
import sys
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from rules_text import archives
from rules_text.errors import InputError
from rules_text.readers.formats import structured

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
MAIN = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"


def docx(body, **parts):
    def relations(targets):
        listed = "".join(
            f'<Relationship Id="{kind}" Type="{OFFICE}/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )
        return f'<Relationships xmlns="{PACKAGE}/relationships">{listed}</Relationships>'

    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="xml" ContentType="a/b"/>'
            f'<Override PartName="/word/document.xml" ContentType="{MAIN}"/></Types>',
        )
        archive.writestr("_rels/.rels", relations({"officeDocument": "word/document.xml"}))
        archive.writestr("word/_rels/document.xml.rels", relations({n: f"{n}.xml" for n in parts}))
        for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {W}>{xml}</w:{name}>")
    return file.getvalue()


def tag(name, value):
    return f'<w:{name} w:val="{value}"/>'


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def para(text, level=None, of=1, style=None):
    listed = "" if level is None else f"<w:numPr>{tag('ilvl', level)}{tag('numId', of)}</w:numPr>"
    styled = tag("pStyle", style) if style else ""
    return f"<w:p><w:pPr>{styled}{listed}</w:pPr>{text if '<' in text else run(text)}</w:p>"


def numbering(*levels, start=1):
    """List 1; list 2, which goes on with it; and list 3, which starts its second level at 7."""
    forms = "".join(
        f'<w:lvl w:ilvl="{at}">{tag("start", 1 if at else start)}{tag("numFmt", kind)}'
        f"{tag('pStyle', f'L{at}')}{tag('lvlText', form)}</w:lvl>"
        for at, (kind, form) in enumerate(levels)
    )
    seventh = f'<w:lvlOverride w:ilvl="1">{tag("startOverride", 7)}</w:lvlOverride>'
    return f'<w:abstractNum w:abstractNumId="0">{forms}</w:abstractNum>' + "".join(
        f'<w:num w:numId="{n}">{tag("abstractNumId", 0)}{seventh * (n == 3)}</w:num>'
        for n in (1, 2, 3)
    )


def texts(book):
    return {p.id: p.text or p.title for p in book.leading.passages}


RULES = "".join(para(f"1.{n}. Pour cup {n}.") for n in (1, 2, 3))
HUNDREDS = ("decimal", "%1."), ("decimal", "%1.%2."), ("lowerLetter", "%1.%2%3")


def test_words_automatic_numbers(read):
    body = [("Pots", 0), ("Boil.", 1), ("Wait.", 2), ("Pour.", 1, 2), ("Sip.", 2, 2)]
    body += [("Stir.", 1, 3), ("Rinse.", 1, 3), ("Cups", 0), ("Fill.", 1)]
    file = docx("".join(para(*each) for each in body), numbering=numbering(*HUNDREDS, start=100))
    ids = ["100", "100.1", "100.1a", "100.2", "100.2a", "100.7", "100.8", "101", "101.1"]
    assert texts(read(file)[1]) == dict(zip(ids, (text for text, *_ in body), strict=True))


def test_numbers_that_come_from_a_style_and_restart(read):
    styles = "".join(
        f'<w:style w:styleId="L{n}"><w:pPr><w:numPr>{tag("numId", 1)}</w:numPr></w:pPr></w:style>'
        for n in range(3)
    )
    levels = ("upperRoman", "%1."), ("decimal", "%2."), ("decimal", "%3.")
    body = [("Boil.", 0), ("Wait.", 1), ("Look.", 2), ("Pour.", 1), ("Sip.", 0)]
    shown = "".join(para(text, style=f"L{level}") for text, level in body)
    _, book = read(docx(shown, numbering=numbering(*levels), styles=styles))
    assert list(texts(book)) == ["i", "i.1", "i.1.1", "i.2", "ii"]


def test_a_style_of_number_that_cannot_be_written_is_refused(read):
    with pytest.raises(InputError, match="ordinalText"):
        read(docx(RULES + para("Go.", 0), numbering=numbering(("ordinalText", "%1"))))


def test_tracked_changes_notes_tables_and_boxes(read):
    changed = run("1.4. Draw ") + f"<w:del>{run('one')}</w:del><w:ins>{run('two')}</w:ins>"
    changed += run(" or six", "<w:strike/>") + '<w:r><w:footnoteReference w:id="2"/></w:r>'
    box = f"<w:r><w:pict><w:txbxContent>{para('Mind the lid.')}</w:txbxContent></w:pict></w:r>"
    rows = [("1.5.", "Pay as shown."), ("Cup", "2"), ("Urn", "9")]
    table = "".join(f"<w:tr>{''.join(f'<w:tc>{para(c)}</w:tc>' for c in r)}</w:tr>" for r in rows)
    note = f'<w:footnote w:id="2">{para("Not in a duel.")}</w:footnote>'
    body = f"{RULES}{para(changed + box)}<w:tbl>{table}</w:tbl>"
    report, book = read(docx(body, footnotes=note))
    assert texts(book)["1.4"] == "Draw two [1]\nMind the lid.\n[1] Not in a duel."
    assert texts(book)["1.5"] == "Pay as shown.\nCup | 2\nUrn | 9"
    assert [each.what for each in report.parsed.left_out] == ["struck-out text"]


def test_an_entity_in_a_word_file_opens_nothing(read, tmp_path):
    (tmp_path / "secret").write_text("Zanzibar", encoding="utf-8")
    declared = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]><w:document'
    copy = BytesIO()
    with ZipFile(BytesIO(docx(RULES + para("1.4. Go &e; on.")))) as old, ZipFile(copy, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<w:document", declared.encode()))
    assert "Zanzibar" not in repr(read(copy.getvalue())[0])


def archive_of(name):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(name, "")
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (docx(RULES)[:-40], "damaged"),
        (docx(RULES + "<w:p>"), "damaged"),
        (docx(RULES + "<w:altChunk/>"), "embedded"),
        (docx(""), "no text"),
        (archive_of("content.xml"), "not a Word file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.doc\)"),
        ("<html><body><script>show()</script></body></html>", "no text"),
        ("<html>" + "<div>" * 5000 + "1.1. Go.", "nested too deeply"),
        ('<html><ol start="999999999" type="i"><li>Go.</ol>', "numbered past"),
    ],
    ids=lambda each: each if len(each) < 20 and isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_the_limits_on_what_a_file_expands_to(read, monkeypatch):
    with pytest.raises(InputError, match="unpacks past"):
        read(docx(RULES + " " * archives.MAX_UNPACKED_MEGABYTES * 10**6))
    monkeypatch.setattr(structured, "MAX_MARKUP", 200)
    read(docx(RULES))
    for content in (docx(RULES + "<w:p/>" * 200), "<html>" + "<p>" * 200):
        with pytest.raises(InputError, match="200 tags"):
            read(content)


def test_ordered_lists_give_paths(read):
    _, book = read(
        "<!doctype html><style>.deep ol {list-style: lower-roman}</style><h1>Tea Rules</h1><ol>"
        "<li>Pots<ol><li><p>Boil it.<li value=3>Pour it:<ol type=a class=deep><li>Left."
        "<li>Right:<ol><li>Slowly.</ol></ol></ol><li>Cups<ol><li>See 1.3.b.</ol></ol>"
    )
    assert list(texts(book)) == ["1", "1.1", "1.3", "1.3.a", "1.3.b", "1.3.b.i", "2", "2.1"]
    assert book.cites("2.1") == ["1.3.b"]


def test_a_page_is_read_as_it_is_shown(read):
    report, book = read(
        "<html><title>Home</title><nav><a href=/>Shop</a></nav><script>x = '1.9. No.'</script>"
        "<ol><li>1.1. Pay <img src=t.png alt=Leaf> &amp; <b>st</b>ir.</li>\n"
        "<li>1.2. Draw\n 5<sup>1</sup> <del>or six </del>cards.<!-- 1.8. No. --></li></ol>"
        "<table><tr><td>1.3.<td><p>Costs:<tr><th>Cup<td>2</table></html><p>1.4. Go&nbsp;on."
    )
    assert list(texts(book).values())[1:] == [
        "Pay [Leaf] & stir.",
        "Draw 5 [1] cards.",
        "Costs:\nCup | 2",
        "Go on.",
    ]
    assert [each.what for each in report.parsed.left_out] == ["navigation", "struck-out text"]


def test_a_page_made_from_a_pdf_is_put_back_into_lines(read):
    scraps = [(10, "1.1"), (11, "P"), (14, "OTS"), (30, "A pot is "), (30, "<i>never</i>")]
    scraps += [(50, "square."), (70, "1.2 Cups"), (90, "1.3 Urns")]
    placed = "".join(f'<p style="position:absolute;top:{y}px">{text}</p>' for y, text in scraps)
    rule = read(f"<html><div>{placed}</div>")[1].passage("1.1")
    assert (rule.title, rule.text) == ("POTS", "A pot is never square.")


def test_starting_up_loads_no_reader_and_importing_no_library_for_a_format():
    code = "import sys, rulesite.cli, rules_text.store; print(*sys.modules)\n"
    code += "import rules_text.importing; print(*sys.modules)"
    said = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    starting, importing = (set(line.split()) for line in said.splitlines())
    assert not {"rules_text.readers", "rapidfuzz", "filelock"} & starting
    assert "rules_text.readers.formats.source" in importing
    assert not {"docx", "lxml", "pypdfium2", "spellchecker"} & importing


def test_magics_word_file_is_its_text_edition(published):
    book = "other/MagicCompRules-2026-01-16"
    word_file, text = (published(book + suffix, "tea") for suffix in (".docx", ".txt"))
    assert word_file.parsed.passages == text.parsed.passages
