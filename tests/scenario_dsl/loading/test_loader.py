"""How a scenario is typed: spelling, quoting, names, references, files and mistakes."""

import pytest

from scenario_dsl import InputError, load, loads, run

CLEAN = """game kravestorm
card "Gambler's Imp": kraver, hp 3, attack 2, attack cost 1 Brone
  side effect: status roll 1-6 overdosed, 7-16 wasted
  permanent ethos: other friendly kravers with hp <= 3 get -1 attack
scenario "A title"
  player Ana
    garrison "Gambler's Imp"
    nektheries 2 x "Capital-Nekthery"
  player Ben
    garrison "Ogre" (kraver, hp 1)
  turn Ana, attack phase
  Ana attacks Ben with Ana's "Gambler's Imp"
    roll 7
  expect "Ogre" in Ben's discard and Ben has hp 19
  expect "Gambler's Imp" is wasted
"""
ZAP = 'game kravestorm\ncard "Zap": action\n  effect: deal 1 damage to target kraver\n'
IMPS = ZAP + 'card "Imp": kraver, hp 3, attack 1, doppelganger\n'


def holds(text):
    (scenario,) = loads(text)
    result = run(scenario)
    assert result.failures == []
    assert result.expectations
    return result


def error_of(text):
    with pytest.raises(InputError) as caught:
        run(loads(text)[0])
    return caught.value


def curly(text):
    parts = text.replace("'", "’").split('"')
    return "".join(f"“{part}”" if index % 2 else part for index, part in enumerate(parts))


TYPINGS = {
    "as written": str,
    "capitals": str.upper,
    "lower case": str.lower,
    "curly quotes": curly,
    "en dashes": lambda text: text.replace("-", "–"),
    "em dashes": lambda text: text.replace("-", "—"),
    "signs": lambda text: text.replace("<=", "≤").replace("2 x", "2 ×"),
    "singular": lambda text: text.replace("kravers", "kraver").replace("nektheries", "nekthery"),
    "plural": lambda text: text.replace("kraver,", "kravers,").replace("get ", "gets "),
    "no indentation": lambda text: "\n".join(line.strip() for line in text.splitlines()),
    "tabs and blank lines": lambda text: text.replace("  ", "\t").replace("\n", " \n\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "comments": lambda text: "# Note\n" + text.replace("\n", " # Ana's \"note\n"),
}


@pytest.mark.parametrize("typing", TYPINGS.values(), ids=TYPINGS)
def test_typing_makes_no_difference(typing):
    assert holds(typing(CLEAN)).expectations == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_file_as_an_editor_saves_it(tmp_path, encoding):
    path = tmp_path / "ruling.scenario"
    path.write_text(curly(CLEAN), encoding=encoding)
    assert run(load(path)[0]).passed


def test_names_match_across_case_and_punctuation():
    holds("""game kravestorm
        card "Night-Owl's Café": kraver, hp 2
        player Ana
          garrison "NIGHT–OWL’S CAFE\u0301"
        player Ben
        expect "night-owl's café" in ANA's garrison""")


def test_named_test_matches_a_name_as_a_phone_types_it():
    holds("""game kravestorm
        card "Hex": action
          effect: destroy each kraver named "Night–Owl’s Chick"
        player Ana
          hand "Hex"
        player Ben
          garrison "Night-Owl's Chick" (kraver, hp 1)
        Ana plays "Hex"
        expect Ben's garrison is empty""")


def test_free_text():
    (scenario,) = loads(r'''game kravestorm
        scenario "The \"big\" one # 2"
        question """
          Two lines,
          with "quotes" and a # in them.
        """
        ruling "A back\\slash."
        tags "a", "b"
        player Ana
        player Ben
        expect Ben has hp 1''')
    assert scenario.title == 'The "big" one # 2'
    assert scenario.question == 'Two lines,\nwith "quotes" and a # in them.'
    assert scenario.ruling == "A back\\slash."
    assert scenario.tags == ("a", "b")
    assert [failure.line for failure in run(scenario).failures] == [11]


@pytest.mark.parametrize("name", ["destroy", "expect", "Ana 2", "#1", r"The \"Boss\"", "龍"])
def test_any_card_name_will_do(name):
    holds(f"""{ZAP}player Ana\nhand "Zap"\nplayer Ben\ngarrison "{name}" (kraver, hp 2)
        Ana plays "Zap" targeting "{name}"\nexpect "{name}" has hp 1""")


KEYWORDS = "Kit May Rule Roll Turn Hand Deck Card Player Expect Game Order Mode X A The In Go End"
NAMES = [
    "Zoë",
    "Дмитрий",
    "さくら",
    "محمد",
    "अनु",
    "O'Neil",
    "Jean-Luc",
    "P1",
    "James",
    '"Mary Ann"',
]


@pytest.mark.parametrize("name", [*KEYWORDS.split(), *NAMES])
def test_player_name(name):
    holds(f"""game kravestorm
        card "Gift": kraver, hp 1, attack 2
          deployment ethos: may draw 1; deal 1 damage to target player
          side effect: status roll 1-20 wasted
        player {name}
          kit exhausted
          hand "Gift"
          deck 5 cards
        player Ben
        turn {name}, first play phase
        {name} plays "Gift"
          {name} chooses {name}
          in response, {name} passes
          {name} chooses yes
        go to attack phase
        {name} attacks Ben with {name}'s "Gift"
          roll 3
        end turn
        expect {name} has hp 19 and Ben has hp 18 and {name}'s hand has 1 card
        expect rule 17.3.4 and turn Ben and the game continues""")


@pytest.mark.parametrize("name", ["Yes", "no", "Nothing", "Scenario", '""', "ana"])
def test_name_that_cannot_work_is_refused_where_it_is_declared(name):
    assert error_of(f"game kravestorm\nplayer Ana\nplayer {name}\n").line == 3


def test_label_follows_the_card_across_zones():
    holds(f"""{IMPS}player Ana\nhand "Zap"
        player Ben\ngarrison "Imp" as "left" (hp 1), "Imp" (hp 1) as "right"
        Ana plays "Zap" targeting "right"
        expect "right" in Ben's discard and Ben's garrison is "left" """)


def test_whose_card_means_its_controller_in_play_and_its_owner_out_of_play():
    holds(f"""{IMPS}player Ana\nhand "Zap"\ngarrison "Imp" (hp 1, owned by Ben)\nplayer Ben
        Ana plays "Zap" targeting Ana's "Imp"
        expect Ben's "Imp" in Ben's discard""")


def test_action_looks_among_the_actors_own_usable_copies():
    holds(f"""{IMPS}player Ana\ngarrison "Imp" (wasted), "Imp" as "fresh"\nhand 2 x "Imp"
        player Ben\nhand "Imp"
        Ana plays "Imp"
        expect Ana's garrison has 3 cards and Ana's hand has 1 card and Ben's hand has 1 card
        go to attack phase
        Ana attacks with "Imp"
        Ana attacks with "Imp"
        expect Ben has hp 18 and "fresh" is exhausted""")


def test_ambiguity_lists_the_candidates():
    error = error_of(f"""{IMPS}player Ana\nhand "Zap"\ngarrison "Imp"\nplayer Ben\ngarrison "Imp"
        Ana plays "Zap" targeting "Imp" """)
    assert error.line == 10
    assert '"Imp" copy 1 (in Ana\'s Garrison)' in error.suggestion
    assert '"Imp" copy 2 (in Ben\'s Garrison)' in error.suggestion


def test_copies_in_different_states_are_ambiguous_even_in_an_expectation():
    error = error_of(f"""{IMPS}player Ana\ngarrison "Imp", "Imp" (hp 1)\nplayer Ben
        expect "Imp" has hp 3""")
    assert "2 different cards" in error.message


def test_copies_with_different_printed_text_are_ambiguous():
    error = error_of(f"""{ZAP}player Ana\nhand "Zap"\nplayer Ben
        garrison "Imp" (kraver, hp 1, doppelganger), "Imp" (kraver, hp 1, doppelganger, stubborn)
        Ana plays "Zap" targeting "Imp" """)
    assert "2 different cards" in error.message


@pytest.mark.parametrize(
    ("line", "at", "advice"),
    [
        ('Ana plays "Zapp"', '"Zapp"', "Zap"),
        ('Anna plays "Zap"', "Anna", "Ana"),
        ('Ana casts "Zap"', "casts", "plays"),
        ("Ana plays Zap", "Zap", "double quotes"),
        ('Ana plays "Zap', '"Zap', 'Write: Ana plays "Zap"'),
        ('garrison "Impp"', '"Impp"', "Imp"),
        ('garrison "Imp" (tapped)', "tapped", "exhausted"),
        ("expect rule 17.3.99", "17.3.99", "17.3"),
        ("roll 21", "21", "1 to 20"),
        ("reading max-hp-gian = both", "max-hp-gian", "max-hp-gain"),
        ("reading max-hp-gain = neither", "neither", "ceiling and both"),
        ("expect refused", "expect", "directly under"),
    ],
)
def test_mistake_is_placed_and_comes_with_a_mend(line, at, advice):
    error = error_of(f'{IMPS}player Ben\nplayer Ana\nhand "Zap"\n{line}')
    assert (error.line, error.column) == (8, line.index(at) + 1)
    assert advice in f"{error.message} {error.suggestion}"


@pytest.mark.parametrize("text", ["", "# only this", "player Ana", "game chess"])
def test_game_comes_first(text):
    assert "kravestorm" in error_of(text).suggestion


def test_mistake_spoils_only_its_own_scenario():
    board = "player Ana\nplayer Ben\n"
    bad, good = loads(f'game kravestorm\nscenario "A"\n{board}oops\nscenario "B"\n{board}')
    assert (bad.error.line, good.error) == (5, None)


def test_card_inside_a_scenario_serves_only_that():
    rest = 'player Ana\ngarrison "Imp"\nplayer Ben\nexpect "Imp" has hp'
    own, shared = loads(
        f'{IMPS}scenario "A"\ncard "Imp": kraver, hp 9\n{rest} 9\nscenario "B"\n{rest} 3'
    )
    assert run(own).passed
    assert run(shared).passed


USER = """game kravestorm
use "sets/all.scenario"
scenario "Borrowed cards"
player Ana\nhand "Zap"\nplayer Ben\ngarrison "Imp"
Ana plays "Zap"\nexpect "Imp" has hp 2"""


@pytest.fixture
def user(tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/all.scenario").write_text(
        'game kravestorm\nuse "imps.scenario"', encoding="utf-8"
    )
    (tmp_path / "sets/imps.scenario").write_text(IMPS, encoding="utf-8")
    (tmp_path / "ruling.scenario").write_text(USER, encoding="utf-8")
    return tmp_path / "ruling.scenario"


def test_use_is_relative_to_the_file_that_says_it(user):
    assert run(load(user)[0]).passed


def test_text_of_a_scenario_brings_the_cards_it_borrowed(user):
    holds(load(user)[0].text)


def test_use_is_not_for_text_sent_to_the_site(user, monkeypatch):
    monkeypatch.chdir(user.parent)
    assert "only in a file" in error_of(USER).message


@pytest.mark.parametrize(("name", "said"), [("all", "circle"), ("imp", "imps.scenario")])
def test_use_that_cannot_work(user, name, said):
    (user.parent / "sets/all.scenario").write_text(
        f'game kravestorm\nuse "{name}.scenario"', encoding="utf-8"
    )
    with pytest.raises(InputError, match=said):
        load(user)


@pytest.mark.parametrize(
    ("lines", "limit"),
    [
        ("capital (hp 10000)", "9999"),
        ("roll " + "1, " * 200 + "1", "400"),
        ('card "A": action\neffect: ' + "(" * 13 + "draw 1" + ")" * 13, "12"),
        ("Ana repeats 201 times", "200"),
        ("deck 601 cards", "600"),
        ('garrison 81 x "Imp"', "80"),
        ("expect Ana wins\n" * 1001, "1000"),
    ],
    ids=lambda value: value[:12],
)
def test_past_a_limit_the_message_names_it(lines, limit):
    assert f"at most {limit}" in error_of(f"{IMPS}player Ana\nplayer Ben\n{lines}").message
