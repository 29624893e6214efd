"""Card text that could never do what it says is refused at its line, with what to write instead."""

import pytest

from scenario_dsl import loads

INSTANT = "instant, red, cost 0"
ATTACK = "action attack, red, cost 0, power 3, defense 2"
AURA = "action aura, red, cost 0"
HELM = "equipment head, defense 1"


@pytest.mark.parametrize(
    ("card", "line", "reason", "advice"),
    [
        (INSTANT, "effect: destroy it", "refers to nothing", "target ally"),
        (INSTANT, "effect: they draw 1", "refers to nobody", "target hero"),
        (INSTANT, "effect: gain that much life", "refers to no number", "count"),
        (INSTANT, "effect: gain X life", "Nothing gives X a value", "cost X"),
        (INSTANT, "effect: if so, draw 1", "nothing before them", "may discard"),
        (INSTANT, "effect: become the chosen hero", "No hero has been chosen", "living legend"),
        (INSTANT, "effect: target ally draws 1", "is for a hero", "a hero"),
        (INSTANT, "effect: intimidate target ally", "is done to a hero", "a hero"),
        (INSTANT, "effect: deal 1 damage to the attack", "a living object", "any target"),
        (INSTANT, "effect: discard an attack", "a card in a hand", "attack action card"),
        (INSTANT, "effect: destroy target chain link", "not an object", "the attack"),
        (INSTANT, "effect: you get +1 power", "A hero has no power", "your next attack"),
        (INSTANT, "effect: target hero cannot defend", "not of a hero", "all opposing cards"),
        (INSTANT, "effect: put this into the hand or arsenal", "one zone", "either"),
        (INSTANT, "effect: discard a card; it gets +1 power", "gone to a graveyard", "this"),
        (INSTANT, "text: when an attack hits, draw 1", "does not stay in the arena", "effect:"),
        (ATTACK, "effect: draw 1", "does not resolve", "when this attacks"),
        (ATTACK, "text: at your end phase, draw 1", "never in the arena at that time", "while"),
        (ATTACK, "additional cost: [destroy target aura]", "can have a target", "“a”"),
        (ATTACK, "text: when this defends, its controller draws 1", "could be", "attacking hero"),
        (AURA, "text: when this attacks, draw 1", "never attacks", "make an attack"),
        (AURA, "text: this gets +1 power", "has no power", "the attack"),
        (AURA, "text: when an ally draws, draw 1", "is done by a hero", "a hero"),
        (AURA, "text: when you draw a red card, draw 1", "is private", "a card"),
        (AURA, "text: when you play a card by boosting, draw 1", "is never so", "Leave it out"),
        (AURA, "text: when you play a card, gain that much life", "no number", "count"),
        (AURA, "text: the next time you would draw, make it +1", "no “next time”", "if"),
        (AURA, "text: when you play a card, banish this; return it", "could mean", "this"),
        (AURA, "text: when this deals damage to the weapon, draw 1", "a living object", "ally"),
        (AURA, "text: when a weapon is put into your hand, draw 1", "deck-card", "leaves"),
        (HELM, "effect: draw 1", "never played", "activated ability"),
    ],
)
def test_it_is_refused(card, line, reason, advice):
    text = f'game fab\nscenario "It"\ncard "Odd": {card}\n  {line}\nplayer Ana\nplayer Ben\n'
    (scenario,) = loads(text)
    assert scenario.error.line == 4
    assert reason in scenario.error.message
    assert advice in scenario.error.suggestion
