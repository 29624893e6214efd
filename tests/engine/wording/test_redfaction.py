"""Any ability line of the grammar is refused with a reason, or acts and leaves a step."""

from collections import Counter
from random import Random

import pytest

from engine.kernel import CannotRule
from engine.redfaction import Play, queries
from engine.redfaction import vocabulary as v
from engine.redfaction.events import Change, Flow
from engine.redfaction.game import Attack, Game
from scenario_dsl import loads, run

from .sentences import Sentences
from .tabletop import LINES, Spy, about, laid_out, refusal

ALIGNMENTS = {"rf", "ultor", "edf", "rc", "neutral"}
BOARD = """game redfaction
card "Miner": character, attacks rf, soldier, str 2, dex 2, int 2, con 30
card "Easy": room, rf, underground, str 0
card "Hard": room, ultor, sky, str 5
card "Suit": nano
{card}
card "Witness": {witness}
player Ana
  points 1
  base "Easy", "Hard"
  hand 4 cards
  {ana}
player Ben
  base "Hard"
  hand 4 cards
  {ben}
barracks "Miner" as "Old" (damage 1), "Miner" as "New"
nano "Suit" on "Old"
{shared}
turn Ana, {phase} phase
{script}
"""
#: Most of what the grammar allows is nonsense, so half the lines keep to these words.
LIKELY = {
    "words": ["", "", "", "", "rf", "soldier", "sky"],
    "card_noun": ["character", "character", "character", "room", "room", "card", "nano", "event"],
    "named": ["the attacker", "the attacker", "it", "it", "the room", "this", "you"],
}
ATTACKED = 'attackers "Miner" as "Raider"'
CHARACTER = "character, str 2, dex 2, int 2, con 30"


def board(card, **parts):
    blank = {"witness": "event", "ana": "", "ben": "", "shared": "", "phase": "play", "script": ""}
    return BOARD.format(card=card, **blank | parts)


def witness(kind, words):
    """A card of that type which is all of those things, if one can be."""
    others, alignments = sorted(words - ALIGNMENTS), sorted(words & ALIGNMENTS)
    if kind == "character":
        text = ", ".join([CHARACTER, f"attacks {' and '.join(alignments or ['rf'])}", *others])
        if alignments == ["neutral"]:
            text += "\ntargets: the most points"
    else:
        text = ", ".join(["room, str 1" if kind == "room" else kind, *alignments, *others])
        if kind == "interrupt":
            text += "\ncondition: an event is played"
    return None if refusal("redfaction", f'card "Witness": {text}') else text


def own_moment(card, kind, timing):
    """A board on which a line with this label should act."""
    fight = {"phase": "combat", "script": "end phase"}
    if kind == "interrupt":
        card += "\ncondition: a character enters a room"
        return board(card, ana=f'hand "It"\n{ATTACKED}', **fight)
    if timing == "on build":
        return board(card, shared='offer "It"', phase="build", script='Ana builds "It"')
    if kind.startswith("room"):
        return board(card, ben=f'base "It"\n{ATTACKED}', **fight)
    if timing == "effect":
        return board(card, ana='hand "It"', script='Ana plays "It"')
    return board(card, ana=ATTACKED, shared='nano "It" on "Raider"', **fight)


def check_announcements(game):
    """A change to a stat that its card does not have is as silent as no step at all."""
    for note in (step.note for step in game.trace.steps):
        if note.event in (Change.MODIFIED, Change.HEALED, Change.DAMAGED):
            is_room = note.facts.get("stat") == "check"
            assert note.facts["card"].printed.type == ("room" if is_room else "character")


def played(text, rng):
    table, play = laid_out(text, rng)
    game = table.game
    it = next(card for card in game.cards if card.shown == "It")
    if it.printed.type == "interrupt":
        game.decider.response = Play(it.holder, it)
    play()
    check_announcements(game)
    return game


def can_be_played(card, condition, rng):
    subject, moment = condition.subject, condition.moment
    for kind in v.CardType if subject.noun == "card" else [subject.noun]:
        if not (text := witness(kind, subject.words)) or (kind == "room") != (moment == "is built"):
            continue
        if moment == "is played" and kind == "interrupt":
            continue  # It would take a response of its own; the library has one.
        if moment not in ("is played", "is built") and kind != "character":
            continue
        for holder in ("ana", "ben"):
            parts = {"ana": "", "ben": "", **OCCASIONS[moment]}
            parts[holder] += '\nhand "It"'
            if was_played(played(board(card, witness=text, **parts), rng)):
                return True
    return moment == "is played" and subject.noun == "interrupt" and not subject.words


def was_played(game):
    notes = (step.note for step in game.trace.steps if step.note.event is Flow.PLAYS)
    return any(note.facts["card"].shown == "It" for note in notes)


IN_COMBAT = {"ana": 'attackers "Witness"', "phase": "combat", "script": "end phase"}
OCCASIONS = {
    **dict.fromkeys(v.Moment, IN_COMBAT),
    "is played": {"ana": 'hand "Witness"', "script": 'Ana plays "Witness"'},
    "is built": {"shared": 'offer "Witness"', "phase": "build", "script": 'Ana builds "Witness"'},
    "targets a base": {
        "ana": 'base "Ore" (room, edf, str 1), "Dump" (room, rc, str 1), "Hard"',
        "shared": 'barracks "Witness"',
        "phase": "target",
        "script": "end phase",
    },
}


def applies(card, kind, text, rng):
    """Its condition and its amount may come to nothing here, so they are only worked out."""
    stat, words = text.modifier.stat, getattr(text.subject, "words", frozenset())
    is_room = stat == "check"
    row = 'base "Witness"' if is_room else 'attackers "Witness"'
    parts = {
        "ana": f"{ATTACKED}\n{row}",
        "ben": row,
        "shared": "" if is_room else 'barracks "Witness"',
    }
    parts["shared" if kind == "nano" else "ana"] += (
        '\nnano "It" on "Raider"' if kind == "nano" else '\nbase "It"'
    )
    described = witness("room" if is_room else "character", words)
    assert described, "no card is all that"
    game = laid_out(board(card, witness=described, phase="combat", **parts), rng)[0].game
    ana = game.players[0]
    game.attack = Attack(ana.attackers[0], ana, ana.base[-1])
    cards = game.rooms() if is_room else game.characters()
    terms = [term for each in cards for term in queries.continuous_changes(game, each, stat)]
    return terms or text.condition


def tried(card, kind, rng, spy):
    if refusal("redfaction", card):
        return "refused"
    where = "room discard" if kind.startswith("room") else "main discard"
    game = laid_out(board(card, shared=f'{where} "It"'), rng)[0].game
    it = next(each for each in game.cards if each.shown == "It").printed
    spy.reached.clear()
    try:
        for text in it.text(v.Triggered):
            played(own_moment(card, kind, text.when), rng)
            assert "It" in spy.reached, "it never acts"
        for text in it.text(v.Continuous):
            assert applies(card, kind, text, rng), "it never applies"
        for condition in it.text(v.PlayCondition):
            assert can_be_played(card, condition, rng), "it never comes"
        for rule in it.text(v.TargetingRule):
            assert witness("room", rule.words), "no room is all that"
    except CannotRule:
        return "stopped"
    return "text" if it.text(v.Triggered) else card.split("\n")[1].split()[0] + ":"


def carrier(line, rng):
    label = line.partition(" :")[0]
    room = f"room, str {9 if label == 'on fail' else 0}"
    own = {"condition": ["interrupt"], "targets": ["character"], "on build": [room]}
    kinds = [room, "nano", "event", "interrupt"] if label == "effect" else [room, "nano"]
    return rng.choice(own.get(label, kinds))


def test_every_line_is_refused_or_leaves_a_step(monkeypatch):
    spy, results = Spy(monkeypatch, Game, "perform"), Counter()
    weights = {"timed_line": 8, "text_line": 6, "for_player": 0.4, "do": 0.6}
    sentences = Sentences("redfaction", weights=weights)
    likelier = Sentences("redfaction", LIKELY, weights=weights)
    for seed in range(LINES):
        rng = Random(seed)
        line = (likelier if seed % 2 else sentences).draw(rng, depth=rng.randint(3, 8))
        if not seed:  # So little can be cancelled that a short run may draw no such line.
            line = "effect : cancel target card"
        card = f'card "It": {(kind := carrier(line, rng))}\n  {line}'
        with about(card):
            results[tried(card, kind, rng, spy)] += 1
    print(results, spy.kinds, sentences.unused())
    assert len(sentences.unused()) < 10
    assert results["refused"] < 0.8 * LINES and results["stopped"] < 0.03 * LINES
    assert set(results) >= {"text", "text:", "condition:", "targets:"}
    assert len(spy.kinds) == 11  # Every kind of instruction.


@pytest.mark.parametrize(
    ("check", "change"),
    [
        *((stat, f"the attacker gets +1 {stat}") for stat in ("str", "dex", "int")),
        ("str", "each character gets +1 con"),
        ("str", "the attacker takes 1 less damage"),
        ("str", "this gets -1 check"),
    ],
)
@pytest.mark.parametrize("label", ["text", "on entry"])
def test_each_change_to_a_stat_changes_a_result(label, check, change):
    def gets_through(line):
        (scenario,) = loads(f"""game redfaction
        card "It": room, {check} 2
          {line}
        player Ana
          base "It"
          attackers "Miner" (character, str 1, dex 1, int 1, con 1)
        player Ben
        turn Ana, combat phase
        end phase
        expect Ana has 1 wound""")
        return run(scenario).passed

    assert gets_through(f"{label}: {change}") and not gets_through("")
