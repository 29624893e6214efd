"""Each limit, from both sides, and input made to be slow, in a child with little memory and time.

The caps are several times what a case needs, and far below what it would take with no limit.
They count processor time, so a busy machine does not bring them nearer.
"""

import base64
import multiprocessing
import sys
import zlib
from functools import cache
from pathlib import Path

import pytest

from rules_text.readers import general
from rules_text.readers.formats import pdf, source
from rules_text.readers.general import numbering
from rulesite import links
from scenario_dsl import InputError, decklists, editing, load, loads, run
from scenario_dsl.editing.formatter import formatted
from scenario_dsl.loading import loader

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

MEGABYTES, SECONDS = 400, 20
GAME = "game kravestorm\n"
IMP = 'card "Imp": kraver, hp 2, attack 1\n'
SEATS = "player Ana\nplayer Ben\n"
BOARD = GAME + IMP + SEATS
RULES = "1.1. Pour the tea.\n1.2. Stir it.\n1.3. Drink it.\n"


@pytest.fixture(autouse=True)
def warm_and_elsewhere(tmp_path, monkeypatch):
    """Children start from a parent that has the grammar loaded, in a folder of their own."""
    loads(BOARD)
    monkeypatch.chdir(tmp_path)


def refusal(action):
    """The message of the `InputError` that the action raises in a capped child, or None."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=capped, args=(action, theirs))
    child.start()
    child.join()
    assert child.exitcode == 0, "it took too much memory or time, or raised another error"
    return ours.recv()


def capped(action, pipe):
    import resource

    in_use = (
        int(Path("/proc/self/statm").read_text(encoding="utf-8").split()[0])
        * resource.getpagesize()
    )
    resource.setrlimit(resource.RLIMIT_AS, (in_use + MEGABYTES * 10**6, resource.RLIM_INFINITY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    try:
        action()
        pipe.send(None)
    except InputError as error:
        pipe.send(error.message[:500])


def read(text):
    scenarios = loads(text, folder=Path()) if isinstance(text, str) else load(text)
    for scenario in scenarios:
        if scenario.error:
            raise scenario.error
    return scenarios


def play(text):
    return run(read(text)[0])


def saved(data, name="file"):
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    return Path(name)


def book(data):
    return general.read(source.read_source(saved(data), lambda share: None).lines)


def deck(text):
    return decklists.check("kravestorm", text)


def sheet(text):
    return editing.board_form("kravestorm", text)


def each(form, count):
    return "".join(form.format(number) for number in range(count))


def padded(text, size, filler="#" + "a" * 998 + "\n"):
    return (text + filler * (size // len(filler) + 1))[:size]


def token(size):
    return "1" + base64.b32encode(zlib.compress(b"a" * size)).decode().rstrip("=")


def chain_of_files(depth):
    for number in range(depth):
        saved(GAME + (f'use "{number + 1}"\n' if number + 1 < depth else IMP), str(number))
    read(GAME + 'use "0"\n' + SEATS)


def columns(count):
    read(BOARD + f"cases\n|{each('c{}|', count)}\n|{'1|' * count}\n")


def after_mistakes(count):
    last = loads(GAME + 'scenario "a"\noops\n' * count + 'scenario "b"\n' + SEATS)[-1]
    if last.error:
        raise last.error


def nested(depth):
    effect = "(" * depth + "draw 1" + ")" * depth
    read(GAME + f'card "Zap": action\neffect: {effect}\n' + SEATS)


#: What is limited, the most that is allowed, and an input of a given size.
LIMITS = {
    "file bytes": (10_000_000, lambda n: read(saved(padded(BOARD, n)))),
    "text length": (10_000_000, lambda n: read(padded(BOARD, n))),
    "line length": (200_000, lambda n: read(BOARD + "#" * n)),
    "depth of use": (20, chain_of_files),
    "words in a line": (
        400,
        lambda n: read(BOARD + "hand 1 x" + ' "Imp",' * 198 + ' "Imp"' * (n - 399)),
    ),
    "brackets": (12, nested),
    "number": (9999, lambda n: play(BOARD + f"expect Ana has hp {n}\n")),
    "script lines": (1000, lambda n: play(BOARD + "expect Ana has hp 20\n" * n)),
    "cards on a board": (600, lambda n: play(BOARD + f'deck {n} x "Imp"\n')),
    "cards in play": (
        80,
        lambda n: read(BOARD + f'nektheries "Alpha Nekthery"\ngarrison {n - 1} x "Imp"\n'),
    ),
    "repeats": (200, lambda n: read(BOARD + f"end turn\nAna repeats {n} times\n")),
    "abilities": (
        50,
        lambda n: play(GAME + IMP + "permanent ethos: this gets +1 attack\n" * n + SEATS),
    ),
    "rows": (1000, lambda n: read(BOARD + "cases\n|a|\n" + each("|{}|\n", n))),
    "columns": (100, columns),
    "builder's cards": (150, lambda n: sheet(BOARD + 'hand "Imp"\n' * n)),
    "builder's mistakes": (100, lambda n: sheet(BOARD + "oops\n" * n)),
    "builder's players": (
        100,
        lambda n: editing.add_lines("kravestorm", GAME + each("player P{}\n", n), []),
    ),
    "link's text": (200_000, lambda n: links.encode("a" * n)),
    "link's expansion": (200_000, lambda n: links.decode(token(n))),
    "link's length": (1_000_000, lambda n: links.decode(token(9).ljust(n))),
    "deck bytes": (50_000, lambda n: deck(padded("2 Imp\n", n, "#" + "a" * 98 + "\n"))),
    "deck lines": (2000, lambda n: deck("1 Imp\n" * n)),
    "deck line": (400, lambda n: deck("1 ".ljust(n, "a"))),
    "deck count": (99, lambda n: deck(f"{n} Imp")),
    "book lines": (100_000, lambda n: book(RULES + "\n" * (n - 3))),
}


@pytest.mark.parametrize("name", LIMITS)
def test_up_to_a_limit_works_and_past_it_is_refused(name):
    most, attempt = LIMITS[name]
    assert refusal(lambda: attempt(most)) is None
    assert str(most) in refusal(lambda: attempt(most + 1)).replace(",", "")


#: Limits that take many seconds to reach, so they are lowered: where, to what, and an input.
LOWERED = {
    "MAX_FILE_WORDS": (loader, 8, lambda n: read(GAME + SEATS + 'tags "a"' + "," * (n - 8))),
    "MAX_SCENARIOS": (loader, 30, lambda n: read(GAME + f'scenario "a"\n{SEATS}' * n)),
    "MAX_FILE_COPIES": (
        loader,
        500,
        lambda n: read(
            GAME
            + IMP
            + f'scenario "a"\n{SEATS}deck {n - 250} x "Imp"\n'
            + f'scenario "b"\n{SEATS}deck 250 cards\n'
        ),
    ),
    "MAX_RULE_NUMBERS": (numbering, 30, lambda n: book(each("1.{}. Pour the tea.\n", n))),
}


@pytest.mark.parametrize("name", LOWERED)
def test_a_lowered_limit(name, monkeypatch):
    module, most, attempt = LOWERED[name]
    monkeypatch.setattr(module, name, most)
    assert refusal(lambda: attempt(most)) is None
    assert f" {most} " in refusal(lambda: attempt(most + 1))


def test_each_case_counts_as_a_scenario(monkeypatch):
    monkeypatch.setattr(loader, "MAX_SCENARIOS", 3)
    assert "at most 3 scenarios" in refusal(lambda: read(BOARD + "cases\n|a|\n" + "|1|\n" * 4))


def test_reading_stops_at_the_hundredth_mistake():
    assert refusal(lambda: after_mistakes(99)) is None
    assert "100 mistakes" in refusal(lambda: after_mistakes(100))


def test_tables_fill_out_to_a_million_characters_over_a_whole_file():
    table = f'scenario "a"\n{SEATS}#{"a" * 9900}\ncases\n|a|\n' + "|1|\n" * 50
    assert refusal(lambda: read(GAME + table * 2)) is None
    assert "1,000,000 characters" in refusal(lambda: read(GAME + table * 3))


def test_a_long_file_may_fill_out_to_ten_times_itself():
    table = f'scenario "a"\n{SEATS}#{"a" * 150_000}\ncases\n|a|\n'
    assert refusal(lambda: read(GAME + table + "|1|\n" * 10)) is None
    assert "may fill out to" in refusal(lambda: read(GAME + table + "|1|\n" * 11))


def test_a_book_of_five_megabytes():
    assert refusal(lambda: book(padded(RULES, 5_000_000))) is None
    assert "5 MB" in refusal(lambda: book(padded(RULES, 5_000_001)))


def names(count):
    return each('card "' + "ab" * 45 + '{}": action\n', count)


def zap(effect):
    seats = 'player Ana\nhand "Zap"\nplayer Ben\n' + each('garrison "W{}" (kraver, hp 9)\n', 4)
    return GAME + f'card "Zap": action\neffect: {effect}\n{seats}Ana plays "Zap"\n'


MARKDOWN = "# Tea\n# Rules\n" + RULES
#: Input that would take far longer or far more than its size, and words of the refusal, if any.
COSTLY = {
    "backslashes in an open text": (
        lambda: read(BOARD + 'ruling """' + "\\a" * 90_000),
        "400 words",
    ),
    "a long text of backslashes": (
        lambda: read(BOARD + 'ruling """' + ("\\a" * 5000 + "\n") * 900 + '"""'),
        None,
    ),
    "open quotes": (lambda: read(BOARD + "«" * 190_000), "400 words"),
    "escaped quotes": (lambda: read(BOARD + '"\\' * 90_000), "400 words"),
    "accents": (
        lambda: read(BOARD + ("#" + "\u0301" * 90_000 + "\u0316" * 90_000 + "\n") * 3),
        None,
    ),
    "one long word": (lambda: read(BOARD + "a" * 9_000_000), "200,000 characters"),
    "a long number": (lambda: read(BOARD + "expect Ana has hp " + "9" * 100_000), "9999"),
    "branches": (lambda: play(zap("deal 9999 damage divided among kravers")), "2000 branches"),
    "players": (lambda: read(GAME + each("player P{}\n", 50_000)), "100 players"),
    "headings": (lambda: read(GAME + "scenario\n" * 1_000_000), "50,000 scenarios"),
    "cases times lines": (
        lambda: read(BOARD + "expect Ana has hp <a>\n" * 1000 + "cases\n|a|\n" + "|1|\n" * 1000),
        "may fill out to",
    ),
    "slots times cells": (
        lambda: read(BOARD + f'ruling "{"<a>" * 60_000}"\ncases\n|a|\n|{"b" * 100_000}|\n'),
        "may fill out to",
    ),
    "slots in a line": (
        lambda: read(BOARD + f'ruling "{"<a>" * 60_000}"\ncases\n|a|\n|b|\n'),
        None,
    ),
    "suggestions": (
        lambda: read(GAME + names(1500) + f'scenario "a"\n{SEATS}hand "{"ba" * 45}"\n' * 100),
        "baba",
    ),
    "a long file name": (lambda: read(GAME + f'use "{"a" * 5000}"\n' + SEATS), "file"),
    "comments to lay out": (lambda: formatted(BOARD + "#\n\n" * 60_000), None),
    "copies times abilities": (
        lambda: sheet(GAME + IMP + "effect: draw 1\n" * 13_000 + SEATS + 'hand "Imp"\n' * 140),
        "50 lines",
    ),
    "a link of a gigabyte": (lambda: links.decode(bomb_token()), "200,000 bytes"),
    "brackets in a deck list": (lambda: deck(("1 a" + "(b)" * 130 + "\n") * 125), None),
    "a book's quotation marks": (lambda: book(MARKDOWN + ">" * 4_900_000), None),
    "a book's long entity": (lambda: book(MARKDOWN + f"&#{'9' * 5000};"), None),
    "a book's restarting numbers": (
        lambda: book("1. Go.\n2. Go.\na. Go.\n" * 5000),
        "restart",
    ),
    "a book's equal headings": (lambda: book("# Tea\n1. Go.\n2. Go.\n" * 10_000), None),
    "a book's cut words": (lambda: book(RULES + "tea-\n" * 90_000), None),
    "a page's open tags": (lambda: book("<html>" + "<b><table>" * 400_000), "nested"),
    "a page's style sheet": (
        lambda: book(f"<html><style>{'ol ' * 500_000}{{</style><pre>{RULES}"),
        None,
    ),
    "a book's run-in numbers": (lambda: book(RULES + "1.1. A " * 700_000), "100,000 rule numbers"),
}


@pytest.mark.parametrize("name", COSTLY)
def test_costly_input_is_read_or_refused_within_the_caps(name):
    attempt, words = COSTLY[name]
    said = refusal(attempt)
    assert words in said if words else said is None


@cache
def bomb(megabytes):
    """A zlib stream of spaces with no end. After a full flush, each megabyte packs the same."""
    packer = zlib.compressobj(9)
    first, again = (packer.compress(b" " * 10**6) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    return first + again * (megabytes - 1)


def bomb_token():
    return "1" + base64.b32encode(bomb(1000)[:600_000]).decode().rstrip("=")


SHOWN = b"BT /F1 9 Tf 12 TL 40 700 Td (1.1. Pour the tea.)' (1.2. Stir it.)' (1.3. Drink it.)' ET "


def test_a_pdf_that_inflates_to_gigabytes(as_pdf):
    data = as_pdf(bomb(4000), filters=b"/FlateDecode")
    assert len(data) < 20_000
    assert "limit of" in refusal(lambda: book(data))


def test_a_pdf_whose_drawings_multiply(as_pdf, monkeypatch):
    """Each of 30 drawings shows the next ten times."""
    monkeypatch.setattr(pdf, "MAX_MEMORY_MEGABYTES", 200)
    form = b"/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X %d 0 R>>>>"
    more = [(b"/X Do " * 10, form % (number + 1)) for number in range(5, 35)]
    data = as_pdf(SHOWN + b"/X Do", resources=b"/XObject<</X 5 0 R>>", more=more)
    assert "limit of" in refusal(lambda: book(data))


@pytest.mark.parametrize(
    "page",
    [b"/MediaBox[0 0 2000000000 2000000000]", b"/A" + b"[" * 200_000, b"/A<<" * 200_000],
    ids=["huge", "deep arrays", "deep dictionaries"],
)
def test_a_pdf_with_an_outlandish_page(as_pdf, page):
    said = refusal(lambda: book(as_pdf(SHOWN, page=page)))
    assert said is None or "PDF" in said


def test_the_pages_of_a_pdf(as_pdf):
    def text_of(pages):
        return pdf.pdf_text(as_pdf(SHOWN, pages=pages), 10**6, lambda share: None)

    assert refusal(lambda: text_of(2000)) is None
    assert "2,000 pages" in refusal(lambda: text_of(2001))


def test_the_bytes_of_a_pdf(as_pdf):
    def of_size(size):
        with saved(as_pdf(SHOWN)).open("ab") as file:
            file.truncate(size)
        source.read_source(Path("file"), lambda share: None)

    assert refusal(lambda: of_size(100_000_000)) is None
    assert "100 MB" in refusal(lambda: of_size(100_000_001))


@pytest.mark.parametrize(("limit", "lowered"), [("MAX_PAGE_SECONDS", 1), ("MAX_SECONDS", 0.3)])
def test_a_slow_pdf_is_stopped(as_pdf, monkeypatch, limit, lowered):
    """A drawing of nothing takes time to read, and next to no memory to keep."""
    monkeypatch.setattr(pdf, limit, lowered)
    more = [(b"q Q " * 250_000, b"/Subtype/Form/BBox[0 0 9 9]")]
    data = as_pdf(SHOWN + b"/X Do " * 20_000, resources=b"/XObject<</X 5 0 R>>", more=more)
    assert "seconds for a page" in refusal(lambda: book(data))
