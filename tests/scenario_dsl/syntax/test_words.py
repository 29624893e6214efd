"""A scenario gives the same result however it was saved or typed."""

import re
import unicodedata

import pytest

from rules_text.files import decode
from scenario_dsl import InputError, load, loads, run

# The worked example of docs/language.md, with accents, text of several lines and a table.
CLEAN = '''\
# Zoë's question
game kravestorm
card "Bog Brute": kraver, hp 5, attack 4, attack cost 1
card "Night-Owl's Café": kraver, hp 3, attack 1
  defense ethos: deal 1 damage to the attacker

scenario "Spill-over à la carte"
  question """
    Does it strike back?
  """
  player Zoë
    nekthar 1
    garrison "Bog Brute"
  player Ben
    garrison "Night-Owl's Café" (<status>)
  turn Zoë, attack phase
  Zoë attacks Ben with "Bog Brute"
  expect "Night-Owl's Café" in Ben's discard
  expect rule 17.3.10
  cases
    | status |
    | wasted |
  expect Ben has hp 17
'''


def quoted(opening, closing):
    return lambda text: re.sub(r'"([^"\n]+)"', rf"{opening}\1{closing}", text)


def curly(text):
    return quoted("“", "”")(text).replace('"""', "“”“", 1).replace('"""', "”””").replace("'", "’")


def decomposed(text):
    return unicodedata.normalize("NFD", text)


TYPINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "mixed line ends": lambda text: text.replace("\n    ", "\r    ").replace("\n", "\r\n", 9),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "wide spaces": lambda text: text.replace(" ", "\u3000"),
    "curly quotes": curly,
    "German quotes": quoted("„", "“"),
    "French quotes": quoted("«\xa0", "\xa0»"),
    "capitals": str.upper,
    "small letters": str.lower,
    "decomposed": decomposed,
    "both forms": lambda text: text.replace("é", "e\u0301", 1).replace("ë", "e\u0308", 2),
    "typeset hyphens": lambda text: text.replace("-", "\u2010", 1).replace("-", "–", 2),
    "direction marks": lambda text: text.replace("Zoë attacks", "\u200fZoë\u200e attacks"),
    "no final newline": str.rstrip,
}
SAVINGS = {
    "UTF-8": str.encode,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
}


def saved(tmp_path, data):
    path = tmp_path / "ruling.scenario"
    path.write_bytes(data)
    return load(path)


def assert_holds(scenarios):
    (scenario,) = scenarios
    result = run(scenario)
    assert (result.failures, result.expectations) == ([], 3)
    return result


@pytest.mark.parametrize("typing", TYPINGS.values(), ids=TYPINGS)
def test_typing_changes_neither_the_trace_nor_the_line_of_a_failure(typing):
    def rules(result):
        return [[step.rules for step in outcome.trace] for outcome in result.outcomes]

    assert rules(assert_holds(loads(typing(CLEAN)))) == rules(assert_holds(loads(CLEAN)))
    (wrong,) = loads(typing(CLEAN.replace("hp 17", "hp 16")))
    assert [failure.line for failure in run(wrong).failures] == [23]


@pytest.mark.parametrize("saving", SAVINGS.values(), ids=SAVINGS)
def test_every_habit_at_once_in_each_encoding(tmp_path, saving):
    text = curly(CLEAN).upper().replace("  ", "\t").replace(" ", "\xa0").replace("\n", "\r\n")
    result = assert_holds(saved(tmp_path, saving(text.rstrip())))
    assert result.scenario.title.startswith("SPILL-OVER À LA CARTE")


@pytest.mark.parametrize(
    "name", ["Nguyễn", "Straße", "Νίκος", "Даша", "美咲", "민준", "प्रिया", "محمد", "D'Arcy"]
)
def test_a_name_in_any_script_form_and_case(tmp_path, name):
    text = CLEAN.replace("player Zoë", f"player {decomposed(name)}")
    text = text.replace("turn Zoë", f"turn {name.upper()}").replace("Zoë", name)
    text = text.replace('card "Bog Brute', f'card "{decomposed(name.upper())} II')
    result = assert_holds(saved(tmp_path, text.replace("Bog Brute", f"{name} II").encode()))
    assert result.start.players[0].name == name


def test_a_used_file_may_be_saved_another_way(tmp_path):
    cards, heading, rest = CLEAN.partition("scenario ")
    (tmp_path / "cards.scenario").write_bytes(decomposed(cards).encode("utf-16"))
    text = f'game kravestorm\nuse "cards.scenario"\n{heading}{rest}'
    assert_holds(saved(tmp_path, curly(text).encode("cp1252")))


@pytest.mark.parametrize("saving", SAVINGS.values(), ids=SAVINGS)
@pytest.mark.parametrize(
    "text", ["4 ÑANDÚ ÜBER\n4 ÅSA\n", "3 MAÑANA", "1 –", "# " + "—" * 70, "# coding: cp1252 é"]
)
def test_text_that_looks_unlike_prose_is_still_read_as_saved(text, saving):
    assert decode(saving(text)) == text


def test_names_in_two_scripts_are_not_taken_for_windows_1252():
    text = "game kravestorm\nplayer Даша\nplayer Élan\n"
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_mark_is_named_as_the_cause(tmp_path, encoding):
    with pytest.raises(InputError, match="byte order mark"):
        saved(tmp_path, CLEAN.encode(encoding))


@pytest.mark.parametrize("code", ["\0", "\x1a", "\x7f"])
def test_a_stray_control_code_is_not_taken_for_a_type_of_nekthar(code):
    with pytest.raises(InputError) as caught:
        loads(CLEAN.replace("attack cost 1", f"attack cost 1{code}"))
    assert (caught.value.line, caught.value.column) == (3, 56)


def test_a_dash_in_the_name_of_a_cited_entry():
    text = "game kravestorm\nplayer Ana\nplayer Ben\nexpect no rule 29.2(second–sight)"
    assert run(loads(text)[0]).passed
