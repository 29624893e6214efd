"""Whatever a Kravestorm card says, its reading says the same."""

import os
import re
from pathlib import Path
from random import Random

import pytest

import scenario_dsl
from scenario_dsl.games.kravestorm import DIALECT
from scenario_dsl.games.kravestorm.wording.abilities import lines
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import statements

from ..kravestorm.same_tree import shape
from .sentences import Sentences

SEEDS = range(int(os.environ.get("RULESITE_RANDOM_ROUNDS", "1")))
LIBRARY = sorted((Path(scenario_dsl.__file__).parent / "library" / "kravestorm").glob("*.scenario"))
KRAVER = 'card "Test": kraver, hp 2, cost X'
#: With most of what `this way` and `that` could refer to.
LEAD = (
    "deal 1 damage to target kraver; exhaust a kraver or capital; target opponent draws 1; "
    "bury a card; reveal cards; heal upgrades by 1; return a card; waste a kraver; discard 1"
)
#: A rule of the grammar, and a line for its sentences to stand in.
FRAMES = [
    ("ability", "{}"),
    ("standing", "permanent ethos: {}"),
    ("instructions", "deployment ethos: {}"),
    ("obj", f"deployment ethos: {LEAD}; reveal {{}}; draw 1"),
    ("obj", f"deployment ethos: {LEAD}; negate {{}}"),
    ("amount", f"deployment ethos: {LEAD}; deal {{}} damage to you"),
    ("base_amount", f"deployment ethos: {LEAD}; this gets -{{}} attack"),
    ("condition", f"deployment ethos: {LEAD}; if {{}}, draw 1"),
    ("requirement", f"deployment ethos: {LEAD}; reveal a kraver {{}}"),
    ("quality", f"deployment ethos: {LEAD}; if this is ({{}}), draw 1"),
]
SENTENCES = Sentences("kravestorm", without=["pinned"])


def card(head, *abilities):
    text = "\n".join([head, *abilities])
    first, *rest = (DIALECT.parser.parse(statement, {}) for statement in statements(text))
    return DIALECT.define(first.name, first.properties, rest)


def assert_its_reading_is_the_same(head, original, given):
    reading = lines(original)
    assert reading or not given
    try:
        again = card(head, *reading)
    except Mistake as mistake:
        pytest.fail(f"{given}\nis read as\n{reading}\nwhich is refused: {mistake.message}")
    assert shape(again) == shape(original), f"{given}\nis read as\n{reading}"


def cards_in(path):
    """Each `card` line, with the ability lines under it."""
    text, found = path.read_text(encoding="utf-8").splitlines(), []
    is_open = False
    for statement in statements("\n".join(text)):
        line = "\n".join(text[statement.words[0].line - 1 : statement.words[-1].line]).strip()
        if line.startswith("card "):
            found.append([line])
        elif is_open and statement.is_ability:
            found[-1].append(line)
        is_open = line.startswith("card ") or (is_open and statement.is_ability)
    # A `<column>` is filled in from a table, and printed text has tests of its own.
    return [text for text in found if not re.search(r"<\w+>|printed:", " ".join(text))]


def test_every_card_of_the_library_is_written_back_as_it_is():
    cards = {tuple(text) for path in LIBRARY for text in cards_in(path)}
    assert len(cards) > 500
    for head, *abilities in sorted(cards):
        assert_its_reading_is_the_same(head, card(head, *abilities), abilities)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("rule", "frame"), FRAMES, ids=[rule for rule, _ in FRAMES])
def test_a_line_of_the_grammar_is_written_back_as_it_is(rule, frame, seed):
    rng, accepted = Random(seed), 0
    for _ in range(100):
        line = frame.format(SENTENCES.draw(rng, rule, depth=rng.randint(2, 6)))
        try:
            original = card(KRAVER, line)
        except Mistake:
            continue
        accepted += 1
        assert_its_reading_is_the_same(KRAVER, original, line)
    assert accepted > 3
