"""The board forms of Wonders and Red Faction."""

from importlib import import_module

import pytest

from scenario_dsl import editing, loads, run

WONDERS = """game wonders
player Ana
  realm 2 "Ox" (wonder, power 6, keyword "A", keyword "B", +1 counter, +1 counter)
  stones in realm 1
  hand "Zap" (spell), 2 cards
centre stones in realm 1, 2
player Ben
  realm 1 "Hill" (land, tapped), "Cup" (item)
  seized the last stone
turn Ben, round 4
"""
RED_FACTION = """game redfaction
player Ana
  base "Vault" (room, rf, str 4), "Pit" (room, dex 1)
  attackers "Miner" (character, attacks rf and edf, con 3, damage 1)
  points 2
player Ben
  hand "Boost" (interrupt), "Raid" (event), 1 card
player Cleo
barracks "Stray" (character, attacks neutral, con 1)
nano "Armor" (nano) on "Miner"
main deck empty
turn Ana, combat phase
"""


def use(game, text, *steps):
    for step in steps:
        control, value = step if isinstance(step, tuple) else (step, "")
        text = editing.use(editing.board_form(game, text), control, value).text
    return text


def failures(game, text, *lines):
    [scenario] = loads(editing.add_lines(game, text, [(0, line) for line in lines]))
    return [failure.message for failure in run(scenario).failures]


@pytest.mark.parametrize(
    ("game", "text"),
    [("wonders", ""), ("wonders", WONDERS), ("redfaction", ""), ("redfaction", RED_FACTION)],
    ids=["blank wonders", "wonders", "blank redfaction", "redfaction"],
)
def test_every_control_gives_text_that_loads(game, text):
    controls = list(editing.board_form(game, text).all_controls())
    assert len({control.id for control in controls}) == len(controls)
    for control in controls:
        values = {"number": ["0", "2"], "text": ["New name"], "script": []}.get(control.kind, [""])
        for value in control.options or values:
            assert loads(control.use(value)), (control.id, value)


def test_a_battle_is_tapped_together():
    text = use(
        "wonders",
        "",
        ("turn.step", "round 2"),
        "p0.realm-2.add-wonder",
        "p1.realm-2.add-wonder",
        ("p0.realm-2.0.plus", "1"),
    )
    lines = ("Ana attacks in realm 2", "expect Ana has 1 stone in realm 2")
    assert failures("wonders", text, *lines) == []


def test_repeated_properties_survive_a_change():
    text = use("wonders", WONDERS, ("p0.realm-2.0.power", "7"))
    assert text == WONDERS.replace("power 6", "power 7")


def test_an_attack_on_a_base_is_tapped_together():
    steps = ("p0.base.add-room", "p0.attackers.add-character", ("p0.attackers.0.str", "5"))
    text = use("redfaction", "", *steps)
    assert failures("redfaction", text, "end phase", "expect Ana has 1 wound") == []


def test_shared_lines_outlast_the_player_above_them():
    assert use("redfaction", RED_FACTION, "p2.remove") == RED_FACTION.replace("player Cleo\n", "")


@pytest.mark.parametrize("game", ["wonders", "redfaction"])
def test_every_line_that_the_board_form_offers_can_be_read(game):
    for kind, lines in import_module(f"scenario_dsl.games.{game}.form")._ABILITIES.items():
        for label, texts in lines.items():
            card = "\n".join([f'card "It": {kind}', *(f"{label}: {text}" for text in texts)])
            assert failures(game, f"game {game}\n{card}\nplayer Ana\nplayer Ben") == []
