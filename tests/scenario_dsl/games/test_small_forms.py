from importlib import import_module

import pytest

from scenario_dsl import loads, run


def ruled(text):
    (scenario,) = loads(text)
    return run(scenario)


@pytest.mark.parametrize("game", ["wonders", "redfaction"])
def test_every_line_that_the_board_form_offers_can_be_read(game):
    for kind, lines in import_module(f"scenario_dsl.games.{game}.form").ABILITIES.items():
        for label, texts in lines.items():
            card = "\n".join([f'card "It": {kind}', *(f"{label}: {text}" for text in texts)])
            assert ruled(f"game {game}\n{card}\nplayer Ana\nplayer Ben").passed
