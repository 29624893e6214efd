import re

import pytest
from flask import render_template_string

from rulesite.web import create_app
from rulesite.web.serving.site import book_or_404
from scenario_dsl import editing, loads, run
from scenario_dsl.judge import replay as _replay
from scenario_dsl.judge import result as viewer
from scenario_dsl.judge.picture import picture
from scenario_dsl.library import library
from scenario_dsl.table.picture import BoardView, CardView, PlayerView, ZoneView

GAME = "kravestorm"
LONG = "An exchange of triggers that wears both Capitals down is no loop"


def ruled(text):
    return run(loads(text)[0])


def from_library(title):
    return next(scenario for scenario in library(GAME) if scenario.title == title)


def rendered(data, text, flags=""):
    page = (
        '{% from "judge/result.html" import ruling %}{{ ruling(book, result, "r"' + flags + ") }}"
    )
    with create_app(data).test_request_context():
        return render_template_string(page, book=book_or_404(GAME), result=ruled(text))


def board(field=(), bench=(), pending=()):
    zones = ZoneView("Field", tuple(field), in_play=True), ZoneView("Bench", tuple(bench))
    return BoardView("Round 1", "Ana", (PlayerView("Ana", {}, zones),), tuple(pending))


def zones(now, earlier):
    return picture(now, earlier).seats[0][1]


def test_a_picture_says_in_words_what_changed_on_a_card():
    before = CardView(1, "Ox", {"life": 3, "max life": 3, "might": 2}, "Up", notes=("calm",))
    after = CardView(1, "Ox", {"life": 1, "max life": 3, "might": 2}, "Down", 90, ("angry",))
    [ox] = zones(board([after]), board([before]))[0].pieces
    assert [(f.name, f.value, f.was) for f in ox.figures] == [
        ("life", "1/3", "3/3"),
        ("might", "2", None),
    ]
    assert (ox.marks, ox.notes) == (("was Up", "no longer calm"), (("angry", True),))


def test_a_card_that_moves_is_marked_at_both_ends_and_its_neighbour_is_not():
    ox, elk = CardView(1, "Ox", {}), CardView(2, "Elk", {})
    field, bench = zones(board([elk], [ox]), board([ox, elk]))
    assert (field.gone, field.pieces[0].changed) == (((0, "Ox"),), False)
    assert zones(board([ox], [elk]), board([ox, elk]))[0].gone == ((1, "Elk"),)
    assert bench.pieces[0].marks == ("from Field",)
    assert zones(board([elk, ox]), board([ox, elk]))[0].pieces[0].marks == ("moved",)


def test_the_stack_has_the_newest_on_top_even_among_namesakes():
    stack = picture(board(pending="ABB"), board(pending="AB")).stack
    assert stack.pending == (("B", True), ("B", False), ("A", False))
    assert picture(board(pending="A"), board(pending="AB")).stack.gone == ("B",)


def test_the_changes_of_each_step_add_up_to_its_board():
    for scenario in library(GAME)[::6]:
        result = run(scenario)
        outcome = result.outcomes[0]
        replay = _replay.Replay(result.start, outcome)
        parts, shown = list(replay.parts), picture(result.start).parts
        boards = [result.start, *outcome.walkthrough.boards]
        for earlier, now, changes in zip(boards, boards[1:], replay.changes, strict=False):
            marked, plain = picture(now, earlier).parts, picture(now).parts
            for place, number in (map(int, change.split(":")) for change in changes.split()):
                assert parts[number] == marked[place]
                shown[place] = plain[place]
            assert shown == plain, scenario.title


def test_a_long_trace_sends_two_boards_and_only_the_parts_that_change(plain_data):
    page = rendered(plain_data, from_library(LONG).text)
    assert page.count('class="board"') == 2
    assert page.count(">Nektheries<") == 4  # Two players, before and after; they never change.
    assert len(page) < 120_000


def test_past_the_limit_a_trace_is_only_listed(plain_data, worked, monkeypatch):
    monkeypatch.setattr(_replay, "MOST_STEPS", 5)
    page = rendered(plain_data, worked)
    assert "more than 5 steps" in page
    assert "The attack is complete." in page
    assert "data-replay" not in page


def test_a_page_without_the_form_gets_no_buttons_for_it(plain_data, gamble, unsettled):
    for text in (gamble, unsettled):
        assert 'form="table"' in rendered(plain_data, text)
        assert 'form="table"' not in rendered(plain_data, text, ", buttons=false")


@pytest.mark.parametrize(
    ("title", "question"),
    [
        (
            "Precision cannot reach the Capital while a Kraver stands",
            "Ana is the active player: how to divide the 4 Attack Damage?",
        ),
        (
            "A lone yes may answer either of two optional triggers",
            "Ana is the active player: which triggered effect resolves first?",
        ),
        ("A bonus to a roll can push it off the table", "What is the roll for Gamble?"),
        ("Random gives nobody a say", "Luck decides what Stray Bolt picks. Which is it?"),
    ],
)
def test_a_decision_is_put_as_a_question(title, question):
    result = run(from_library(title))
    assert viewer.asked(result.decision) == question


@pytest.mark.parametrize("headed", [True, False])
def test_taking_a_reading_leaves_one_line_for_it(unsettled, headed):
    text = unsettled if headed else re.sub(r"(?m)^ *(scenario|question) .*\n", "", unsettled)
    question = "combat-keyword-category"
    for name in ("permanent", "attack"):
        text = editing.add_lines(GAME, text, viewer.lines_to_read(loads(text)[0], question, name))
        assert (ruled(text).scenario.readings, text.count("reading ")) == ({question: name}, 1)
