import re
from functools import cache
from random import Random

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from scenario_dsl import load, loads, run
from scenario_dsl.editing.formatter import Unformattable, formatted
from scenario_dsl.library import LIBRARY, library_files
from scenario_dsl.syntax.words import statements
from scenario_dsl.table.registry import GAMES

LAID_OUT = '''\
# Above all.

game kravestorm

card "Bog Brute": kraver, hp 5, attack 4, attack cost 1  # "why" # not
card "Thornback": kraver, hp 3, attack 1
  # Under a card.
  defense ethos: deal 1 damage to the attacker
card "Odds": action, cost X + 2 Brone
  effect: roll (1-10: draw 1 | 11+: target kraver gets +1 attack and -2 max hp); draw 1
card "Well": capital upgrade
  text: [exhaust, pay 1 + 2 Brone] destroy each kraver with hp <= 3

# A chapter

scenario "Spill-over   through #1"
  ruling """
    Three.
      # No comment.

    See \\"Wasted\\".
  """
  player Ana
    nekthar 1
    garrison "Bog Brute"
  player Kit
    nektheries 2 x "Capital-Nekthery" (exhausted)
    garrison "Thornback" (wasted)
  turn Ana, attack phase

  Kit attacks Ana with "Thornback"
  expect refused
  expect Kit has hp 20
  # Now the real one.
  Ana attacks Kit with "Bog Brute"
  in response, Kit passes

  expect "Thornback" in Kit's discard
  expect chance 1/1 that Kit has hp 17
  expect rule 17.3.10
  # expect rule 1.1

scenario "A <Status> blocker"
  player Ana
    garrison "Ox" (kraver, hp 1<digit>, attack 1)
  player Ben
    garrison <blocker> (kraver, hp 9, <Status>)
  turn Ana, attack phase

  Ana attacks with "Ox"

  expect <blocker> has hp <hp left>

  cases
    | Status | blocker | hp left | digit |
    |--------|---------|---------|-------|
    | ready  | "山羊"  | 8       |       |  # no bonus
    # Two more.
    | wasted | “A | B” | 6       | 0     |

# The end.
'''
BOARD = "game kravestorm\n\nplayer Ana\nplayer Ben\n"


def test_a_file_in_the_layout_is_left_alone():
    assert formatted(LAID_OUT) == LAID_OUT


def test_a_file_without_titles_starts_at_the_margin():
    typed = """  GAME Kravestorm
    Card “Imp” :kraver,HP 2
    Attack Ethos:draw 1
    Player Ana
    Garrison "Imp"( Wasted )

    player Ben
    End Turn
    Expect "Imp" In Ana’s Garrison#still"""
    assert formatted(typed).split("\n") == [
        "game kravestorm",
        "",
        'card "Imp": kraver, hp 2',
        "  attack ethos: draw 1",
        "",
        "player Ana",
        '  garrison "Imp" (wasted)',
        "player Ben",
        "",
        "end turn",
        "",
        'expect "Imp" in Ana\'s garrison  #still',
        "",
    ]


def test_a_table_is_aligned_and_closed():
    table = "cases\n|hp|who\n|-|\n|  20|Ana\n|20 |  Ben|\n"
    assert formatted(f"{BOARD}expect <who> has hp <hp>\n{table}").endswith(
        "\n\ncases\n  | hp | who |\n  |----|-----|\n  | 20 | Ana |\n  | 20 | Ben |\n"
    )


def test_one_long_cell_does_not_widen_the_other_rows():
    text = formatted(f'{BOARD}question <why>\ncases\n|why|\n|"{"a" * 500}"|\n|"b"|\n')
    assert text.endswith('\n  | "b" |\n')


def test_a_row_that_a_closing_bar_would_change_is_refused():
    text = f'{BOARD}hand "Imp" <state>)\ncases\n| state |\n| (kraver, hp 1\n'
    assert loads(text)[0].error is None
    with pytest.raises(Unformattable, match="8:1: This line cannot be laid out"):
        formatted(text)


def test_every_scenario_with_a_mistake_is_reported():
    broken = LAID_OUT.replace("nekthar 1", "nektar 1").replace('with "Ox"', 'with "Ox')
    with pytest.raises(Unformattable) as caught:
        formatted(broken)
    assert {error.line for error in caught.value.errors} == {24, 50}


@pytest.mark.parametrize("path", sorted(LIBRARY.rglob("*.scenario")), ids=lambda path: path.name)
def test_the_library_stays_formatted(path):
    text = path.read_text("utf-8")
    assert formatted(text, folder=path.parent) == text, "run: rulesite fmt scenario_dsl/library"


def scrambled(text, rng):
    """The same statements, typed carelessly."""

    def space():
        return rng.choice(["", " ", "   ", "\t", "\xa0"])

    def retyped(word):
        if word.typed in (",", ":", ";", "(", ")", "[", "]", "+", "/", "|"):
            return space() + word.typed + space()
        if word.value in ("expect", "player", "garrison", "hp") and word.kind == "word":
            return rng.choice([str.upper, str.title, str.lower])(word.typed) + space()
        if re.fullmatch(r'"[\w ]+"', word.typed):
            return rng.choice([word.typed, f"“{word.value}”"])
        return rng.choice(["'s", "’s"]) if word.typed == "'s" else word.typed

    lines, typed = text.split("\n"), []
    for statement in statements(text):
        line = "\n".join(lines[statement.line - 1 : statement.last_line])
        as_it_is = "\n" in line or re.search(r"<\w", line)
        for word in [] if as_it_is else reversed(statement.words):
            if not line.lstrip().startswith("|") or word.typed == "|":
                start = word.column - 1
                line = line[:start] + retyped(word) + line[start + len(word.typed) :]
        typed.append(space() + line.strip() + space())
    return typed


@cache
def some_rulings(game):
    return [scenario for path in library_files(game)[::5] for scenario in load(path)]


def any_text(rng):
    return (
        LAID_OUT if rng.random() < 0.4 else rng.choice(some_rulings(rng.choice(list(GAMES)))).text
    )


def meaning(text):
    """All that running it shows, less line numbers and the script's own spelling."""
    results = [run(scenario) for scenario in loads(text)]
    return [
        (
            (result.scenario.title, result.scenario.question, result.scenario.ruling),
            result.scenario.tags,
            result.passed,
            [(outcome.trace, outcome.board) for outcome in result.outcomes],
        )
        for result in results
    ]


SEEDS = st.integers(0, 2**32)
seeded = settings(derandomize=True, database=None, deadline=None, phases=[Phase.generate])


@settings(seeded, max_examples=40)
@given(SEEDS)
def test_formatting_is_idempotent_and_keeps_comments_and_meaning(seed):
    rng = Random(seed)
    lines = []
    for number, line in enumerate(scrambled(any_text(rng), rng)):
        lines.append(line + rng.choice(["", "", f'#c{number} "Ж  | <']))
        lines += rng.choices(["", " \t", f"   # c{number}  expect  'it'"], k=rng.randrange(4))
    typed = rng.choice(["\n", "\r\n", "\r"]).join(lines)
    note(typed)
    once = formatted(typed)
    assert formatted(once) == once
    comment = re.compile(r"# ?c\d+[^\r\n]*")
    assert comment.findall(once) == comment.findall(typed) != []
    assert meaning(once) == meaning(typed)


@settings(seeded, max_examples=40)
@given(SEEDS)
def test_every_typing_of_a_file_has_the_same_layout(seed):
    rng = Random(seed)
    text = any_text(rng)
    one, other = (
        "".join(line + "\n" * rng.randint(1, 3) for line in scrambled(text, rng)) for _ in range(2)
    )
    assert one != other
    assert formatted(one) == formatted(other)
