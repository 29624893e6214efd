"""Any ability line of the grammar is refused with a reason, or acts and leaves a step."""

from collections import Counter
from itertools import product
from random import Random
from typing import get_args

import pytest

from engine.kernel import CannotRule
from engine.wonders import queries
from engine.wonders import vocabulary as v
from engine.wonders.events import Change
from engine.wonders.game import Card, Game, Player
from scenario_dsl import loads, run

from .sentences import Sentences
from .tabletop import LINES, Spy, about, laid_out, refusal

CROWD = '"Ox", "Ox" (tapped), "Glen", "Urn"'
BOARD = f"""game wonders
card "Ox": wonder, power 2
card "Glen": land, orbital "Tide"
card "Urn": item
card "Gust": spell
card "Doom": spell
  effect: destroy target card
{{card}}
card "Witness": {{witness}}
player Ana
  energy 30
  seized the last stone
  took the last turn
  realm 2 {CROWD}
  hand "Ox", "Gust", "Doom"
  deck 4 x "Ox", "Gust", 9 x "Urn"
  abyss "Ox", "Gust"
  {{ana}}
player Ben
  energy 30
  realm 2 {CROWD}
  hand "Ox", "Doom"
  deck 9 x "Ox"
  {{ben}}
turn {{turn}}, round {{round}}
{{script}}
"""
#: The test's own account of where the engine looks for each trait.
READ_FROM = {
    **dict.fromkeys((v.Trait.POWER, v.Trait.POWER_EQUALS, v.Trait.KEYWORD), ("wonder",)),
    **dict.fromkeys((v.Trait.NULLIFIED, v.Trait.STONE), ("wonder", "land", "item")),
    **dict.fromkeys((v.Trait.LINK, v.Trait.PLAYS_FROM_DECK), ("player",)),
    v.Trait.CANNOT_ATTACK: ("wonder", "player"),
    v.Trait.COST: tuple(v.CardType),
}
#: Most of what the grammar allows is nonsense, so half the lines keep to these words.
LIKELY = {
    "STRING": ['"Tide"'],
    "filters": ["", "", "", "friendly", "enemy", "other", "tapped"],
    "nouns": ["wonder", "wonder", "wonder", "card", "land or wonder"],
    "named": ["this", "this", "it", "it", "you", "the top card of your deck"],
}
BATTLES = {v.Moment.WIN: "+9", v.Moment.LOSS: "-9", v.Moment.TIE: "+0"}


def board(card, **parts):
    blank = {"witness": "item", "ana": "", "ben": "", "turn": "Ana", "round": 4, "script": ""}
    return BOARD.format(card=card, **blank | parts)


def own_moment(card, ability):
    """A board on which an ability that is about its own card should act."""
    there = 'realm 3 "It"'
    if isinstance(ability, v.Activated):
        verb = "harvests" if ability.harvest else "activates"
        return board(card, ana=there, script=f'Ana {verb} "It"')
    moment = ability.when.moment if isinstance(ability, v.Triggered) else v.Moment.PLAY
    if moment is v.Moment.PLAY:
        return board(card, ana='hand "It"', script='Ana plays "It"\nend round')
    if moment is v.Moment.DESTROYED:
        return board(card, ana=there, script='Ana plays "Doom" targeting "It"\nend round')
    if moment in (v.Moment.ROUND_START, v.Moment.ROUND_END, v.Moment.TURN_END):
        round_ = (ability.when.round or 3) - (moment is v.Moment.ROUND_START)
        text = board(card, ana='realm 1 "It"', round=round_, script="end round")
        return text.replace(f"realm 2 {CROWD}", f"realm 1 {CROWD}")
    return board(
        card,
        ana=f'{there}, "Ox" ({BATTLES.get(moment, "+0")} counter)',
        ben='realm 3 "Ox"',
        turn=(attacker := "Ben" if moment is v.Moment.DEFENSE else "Ana"),
        script=f"{attacker} attacks in realm 3\nend round",
    )


def witnesses(card, subject, happening):
    """Boards with something that the words might describe, and to which the thing happens."""
    phrase = subject if isinstance(subject, v.Phrase) else v.Phrase(v.Quantifier.ONE)
    name = '"It"' if subject is v.Named.THIS else '"Witness"'
    realm = phrase.where if isinstance(phrase.where, int) else 3
    relation, power = phrase.power or ("=", 9)
    power += {"<": -1, ">": 1}.get(relation, 0)
    traits = ', orbital "Tide"' + (", core" if "core" in phrase.filters else "")
    for kind, who in product(phrase.types or v.CardType, ("Ana", "Ben")):
        is_held = happening in (v.Moment.PLAY, "held")
        if kind == "spell" and not is_held:
            continue
        zone = ("abyss" if phrase.where == "abyss" else "hand") if is_held else f"realm {realm}"
        state = " (tapped)" if "tapped" in phrase.filters and not is_held else ""
        rows = {"Ana": "" if subject is v.Named.THIS else 'realm 3 "It"', "Ben": ""}
        rows[who] += f"\n{zone} {name}{state}"
        into = "" if kind == "spell" else f" in realm {realm}"
        script = {
            v.Moment.PLAY: f"{who} plays {name}" + into,
            v.Moment.ATTACK: f"{who} attacks in realm {realm}",
            v.Moment.SEIZE: f"{who} attacks in realm {realm}",
            v.Moment.DESTROYED: f'{who} plays "Doom" targeting {name}',
            "be destroyed": f'{who} plays "Doom" targeting {name}',
            "draw": f"{who} draws",
        }.get(happening, "")
        witness = (f"wonder, power {power}" if kind == "wonder" else kind) + traits
        yield board(
            card, witness=witness, ana=rows["Ana"], ben=rows["Ben"], turn=who, script=script
        )


def kind_of(thing):
    return "player" if isinstance(thing, Player) else thing.printed.type


def check_announcements(game):
    """A lasting effect on something that it cannot change is as silent as no step at all."""
    for each in game.in_force:
        assert all(kind_of(s) in READ_FROM[each.modifier.trait] for s in each.subjects or ())
    for note in (step.note for step in game.trace.steps if step.note.event is Change.COUNTERS):
        assert isinstance(note.facts["card"], Card) and kind_of(note.facts["card"]) != "spell"


def acts(texts, rng, spy):
    for text in texts:
        spy.reached.clear()
        table, play = laid_out(text, rng)
        play()
        check_announcements(table.game)
        if "It" in spy.reached:
            return True
    return False


def applies(card, ability, rng):
    """Its condition and its amount may come to nothing here, so they are only worked out."""
    trait = ability.modifier.trait
    for text in witnesses(card, ability.subject, "held" if trait is v.Trait.COST else ""):
        game = laid_out(text, rng)[0].game
        things = [
            thing
            for thing in (*game.players, *game.cards)
            if kind_of(thing) in READ_FROM[trait]
            if isinstance(thing, Player) or thing.pile.in_play != (trait is v.Trait.COST)
        ]
        if trait is v.Trait.COST:
            found = any(queries.cost_sum(game, thing).terms for thing in things)
        else:
            found = any([queries.applied(game, trait, thing) for thing in things])  # noqa: C419
        if found or ability.condition:
            return True
    return False


def tried(card, rng, spy):
    if refusal("wonders", card):
        return "refused"
    game = laid_out(board(card, ana='hand "It"'), rng)[0].game
    (ability,) = next(c for c in game.cards if c.shown == "It").printed.abilities
    try:
        if isinstance(ability, v.Continuous):
            assert applies(card, ability, rng), "it applies to nothing"
        elif subject := getattr(when := getattr(ability, "when", None), "subject", None):
            happening = when.happening if isinstance(when, v.Would) else when.moment
            assert acts(witnesses(card, subject, happening), rng, spy), "it never acts"
        else:
            assert acts([own_moment(card, ability)], rng, spy), "it never acts"
    except CannotRule:
        return "stopped"
    return type(ability).__name__


def test_every_line_is_refused_or_leaves_a_step(monkeypatch):
    spy, results = Spy(monkeypatch, Game, "perform"), Counter()
    weights = {"text_line": 12, "trigger_line": 2, "activated_line": 2, "apply": 4}
    weights["put_counters"] = 3
    sentences = Sentences("wonders", {"STRING": ['"Tide"']}, weights=weights)
    likelier = Sentences("wonders", LIKELY, weights=weights)
    for seed in range(LINES):
        rng = Random(seed)
        line = (likelier if seed % 2 else sentences).draw(rng, depth=rng.randint(4, 8))
        kind = rng.choice(("wonder", "wonder", "land", "item", "spell"))
        card = f'card "It": {"spell" if line.startswith("effect") else kind}\n  {line}'
        with about(card):
            results[tried(card, rng, spy)] += 1
    print(results, spy.kinds, sentences.unused())
    assert len(sentences.unused()) < 10
    assert results["refused"] < 0.8 * LINES and results["stopped"] < 0.03 * LINES
    assert set(results) >= {kind.__name__ for kind in get_args(v.Ability)} - {"Unread"}
    assert len(spy.kinds) == 14  # Every kind of instruction.


@pytest.mark.parametrize(
    ("line", "script", "fact"),
    [
        ("this gets +2 power", "", '"It" has power 3'),
        ("this has power equal to 7", "", '"It" has power 7'),
        ("this gets flying", "Ana attacks\nAna chooses realm 2", '"It" in Ana\'s realm 2'),
        ("this gets deathstrike", "Ana attacks", '"Foe" in Ben\'s abyss'),
        ("this cannot attack", "Ana attacks", "refused"),
        ("you cannot attack here", "Ana attacks", "refused"),
        ("this is a stone", "", "Ana has 1 stone"),
        ("nullify enemy wonders", "", '"Foe" is nullified'),
        ("cards in your hand cost 1 less", "", '"Core" has cost 0'),
        ('you have a link to "Tide"', 'Ana plays "Core"', "Ana's hand is empty"),
        ("you can play from the top of the deck", 'Ana plays "Top"', "Ana's deck has 5 cards"),
    ],
)
@pytest.mark.parametrize("lead", ["text:", "ability: [free]"])
def test_each_lasting_effect_changes_a_result(lead, line, script, fact):
    def passes(line):
        begin = 'Ana activates "It"\nBen passes' if lead != "text:" else ""
        (scenario,) = loads(f"""game wonders
        card "It": wonder, power 1
          {lead} {line}
        player Ana
          realm 1 "It"
          hand "Core" (item, cost 1, core, orbital "Tide")
          deck "Top" (item), 5 cards
        player Ben
          realm 1 "Foe" (wonder, power 1)
        turn Ana, round 2
        {begin}
        {script}
        expect {fact}""")
        return run(scenario).passed

    assert passes(line) and not passes("all lands cost 1 more")
