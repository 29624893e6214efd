"""Whatever Kravestorm's grammar can say is refused with a reason, or does something, or the trace
says why not.
"""

import os
import re
from functools import cache
from itertools import islice, product
from random import Random

import pytest

from engine.kernel import Branch, Pick
from engine.kravestorm.effects import dispatch
from engine.kravestorm.events.reasons import Aside
from engine.kravestorm.events.steps import Change, Flow
from engine.kravestorm.queries import selection
from engine.kravestorm.state.objects import GameObject, capital_for
from engine.kravestorm.vocabulary import Do, Verb
from engine.kravestorm.vocabulary.words import COMBAT_KEYWORDS
from scenario_dsl import loads
from scenario_dsl.running.script import Script
from scenario_dsl.syntax.mistakes import Mistake

from .sentences import Sentences

SEEDS = range(int(os.environ.get("RULESITE_RANDOM_ROUNDS", "1")))
USE = "[pay 0] produce 1"
CARDS = f"""game kravestorm
card "Town": capital, garrison limit 3
  gamma: produce 1
card "Imp": kraver, hp 9, attack 3, cost 1, species "Imp"
  attack ethos: produce 1
  permanent ethos: {USE}
card "Ogre": kraver, hp 9, attack 2, cost 1, species "Imp"
  permanent ethos: {USE}
card "Cub": kraver, hp 2, attack 1, cost 1, species "Imp"
card "Wall": garrison upgrade, barrier, hp 9, cost 1
  text: {USE}
card "Tower": garrison upgrade, barrier, hp 2, cost 1
card "Charm": capital upgrade
card "Well": nekthery, hp 9, cost 1
  text: {USE}
card "Capital-Nekthery": nekthery
  text: {USE}
card "Alpha Nekthery": nekthery
  text: {USE}
card "Gamble": action, cost 1
  effect: roll (1-10: produce 1 | 11-20: produce 2)
card "Hush": whisper, cost 1
  effect: produce 1
"""
SIDE = """player {player}
  capital "{capital}" (hp 15)
  nekthar 9
  nektheries "Capital-Nekthery", "Alpha Nekthery", "Well" (hp 8)
  garrison "Imp" (hp 8), "Ogre" (hp 8){garrison}
  upgrade "Wall" (hp 8), "Charm" on {player}'s capital
  hand "Cub", "Tower", "Well", "Gamble", "Hush", "Deed", "Charm"{hand}
  deck "Cub", "Hush", "Well", "Tower", "Gamble"
  discard "Cub", "Tower", "Gamble", "Hush", "Well"
  buried "Cub", "Hush"
"""
KRAVER, UPGRADE = 'kraver, hp 9, attack 1, cost 1, species "Imp"', "upgrade, hp 9, cost 1"
IN_HAND = {"hand": ', "Test"'}
#: For each kind of card that is tried: its properties, and what it adds to Ana's side.
HOSTS = {
    "kraver": (KRAVER, {"garrison": ', "Test" (hp 8)', **IN_HAND}),
    "upgrade": (UPGRADE, {"more": 'upgrade "Test" (hp 8) on Ana\'s "Imp"', **IN_HAND}),
    "capital": ("capital, garrison limit 3", {"capital": "Test"}),
    "action": ("action, cost X", IN_HAND),
    "whisper": ("whisper", IN_HAND),
    "new kraver": (KRAVER, IN_HAND),
    "new upgrade": (f"garrison {UPGRADE}", IN_HAND),
}
ATTACK = 'go to attack phase / Ana attacks with "Imp"'
THEIR_ATTACK = 'end turn / go to attack phase / Ben attacks with "Imp"'


class AtRandom(Branch):
    def __init__(self, seed):
        super().__init__()
        self.rng = Random(seed)

    def choose(self, decision, label):
        return self.rng.choice(list(islice(decision.options(), 12)))


def standing(host, text):
    return f"{'permanent ethos' if host == 'kraver' else 'text'}: {text}"


def scenario_of(host, line, script="", deed="produce 1"):
    """Deed is a Whisper that makes things happen. A slash parts the script's lines."""
    properties, placing = HOSTS[host]
    if host not in ("action", "whisper") and "gamma" not in line:
        properties += "\n" + standing(host.removeprefix("new "), USE)
    plain = {"capital": "Town", "garrison": "", "hand": ""}
    text = f'{CARDS}card "Deed": whisper\neffect: {deed}\ncard "Test": {properties}\n{line}\n'
    text += SIDE.format(player="Ana", **plain | placing) + placing.get("more", "") + "\n"
    text += SIDE.format(player="Ben", **plain) + script.replace(" / ", "\n")
    return loads(text)[0]


def is_refused(host, line):
    """A mistake anywhere but in the line is the test's own."""
    alone = f'game kravestorm\ncard "Test": {HOSTS[host][0]}\n{line}\nplayer Ana\nplayer Ben'
    try:
        # Most lines are refused, which the card alone shows far sooner than the whole board.
        error = loads(alone)[0].error or scenario_of(host, line).error
    except Exception as raised:
        error = raised
    if error:
        assert error.source_line.strip() == line or "X that was paid" in error.message, error
        assert "Expected" not in error.message, f"The grammar gave what it cannot read: {error}"
    return bool(error)


def steps_of(scenario, branch):
    """None if the run stops to say that it cannot rule."""
    assert not scenario.error, scenario.error
    try:
        return Script(scenario, branch, {}).play().trace.steps
    except Mistake:
        return None


# Instructions

ANSWERED = 'in response, Ben plays "Hush"'
MOMENTS = [
    ("action", "effect: {}", 'Ana plays "Test" with X = 2'),
    ("whisper", "effect: {}", f'{ATTACK} / in response, Ana plays "Test"'),
    ("whisper", "effect: {}", 'Ana plays "Gamble" / in response to the roll, Ana plays "Test"'),
    ("new kraver", "deployment ethos: {}", 'Ana plays "Test"'),
    ("kraver", "attack ethos: {}", 'go to attack phase / Ana attacks with "Test"'),
    ("kraver", "side effect: {}", 'go to attack phase / Ana attacks with "Test"'),
    ("upgrade", "text: when a kraver is dealt damage, {}", ATTACK),
    ("upgrade", "text: if a kraver would be dealt damage, instead {}", ATTACK),
    ("capital", "gamma: {}", f"{ATTACK} / {ANSWERED} / in response, Ana activates gamma"),
]
INSTRUCTIONS = Sentences(
    "kravestorm",
    without=["pinned"],
    weights={"if_then": 0.3, "if_done": 0.2, "later": 0.4, "named": 0.7, "where": 0.5, "apply": 5},
)
#: These say how an instruction was read, not what came of it.
BY_THE_WAY = {Flow.ONLY_THIS, Flow.INCOMING, Flow.ROUNDED, Flow.LIMITED, Flow.COUNTS_BURIED}


def told_of(note):
    for part in note.with_its_reasons():
        for fact in part.facts.values():
            yield from fact if isinstance(fact, list) else [fact]


def identity(thing):
    thing = capital_for(thing)
    return thing.card if isinstance(thing, GameObject) else thing


class Witness:
    """Holds each instruction to a step of its own, and to a word on each thing that it is given."""

    def __init__(self, monkeypatch):
        self.count, self.silences, self.given = 0, [], []
        self._perform, self._select = dispatch._perform, selection.select
        monkeypatch.setattr(dispatch, "_perform", self.perform)
        monkeypatch.setattr(selection, "select", self.select)

    def select(self, game, effect, selector, **how):
        things = self._select(game, effect, selector, **how)
        if self.given and selector is getattr(self.given[-1][0], "subject", None):
            self.given[-1][1].extend(things)
        return things

    def perform(self, game, effect, text):
        first = len(game.trace.steps)
        self.given.append((text, []))
        try:
            done = self._perform(game, effect, text)
        finally:
            _, things = self.given.pop()
        self.count += 1
        notes = [s.note for s in game.trace.steps[first:] if s.note.event not in BY_THE_WAY]
        lost_target = effect.chosen.get(getattr(text, "subject", None)) == ()
        if not notes and not lost_target:
            self.silences.append(text)
        facts = [fact for note in notes for fact in told_of(note)]
        told = {identity(f) for f in facts if hasattr(f, "controller") or hasattr(f, "capital")}
        told |= {fact.source.card for fact in facts if hasattr(fact, "source")}
        if not self.may_pass_over(text, notes):
            self.silences += [(text, str(t)) for t in things if identity(t) not in told]
        return done

    @staticmethod
    def may_pass_over(text, notes):
        """A share may be 0, and a reroll is told of by its die."""
        events = [note.event for note in notes]
        is_roll = isinstance(text, Do) and text.verb in (Verb.REROLL, Verb.SECOND_SIGHT)
        return is_roll or getattr(text, "divided", False) or Aside.NO_CARDS in events


@pytest.mark.parametrize("seed", SEEDS)
def test_an_instruction_leaves_a_word_on_all_that_it_is_given(seed, monkeypatch):
    rng, witness, carried_out = Random(seed), Witness(monkeypatch), 0
    for _ in range(1500):  # Most lines are refused.
        host, frame, script = rng.choice(MOMENTS)
        line = frame.format(INSTRUCTIONS.draw(rng, "instructions", depth=rng.randint(3, 6)))
        if not is_refused(host, line):
            before = witness.count
            steps = steps_of(scenario_of(host, line, script), AtRandom(seed))
            assert witness.silences == [], line
            assert all(step.text and step.rules for step in steps or ())
            carried_out += witness.count > before
        if carried_out == 30:
            break
    assert carried_out == 30


# Abilities that wait, and lasting effects

PLAIN = Sentences(
    "kravestorm",
    words={"base_amount": ["1"], "amount": ["1"], "NUMBER": ["1"], "STRING": [""]},
    without=[
        "pinned",
        *("requirement", "linked", "chosen_by", "or_noun", "back_reference", "player_of_obj"),
        "where",
        "filter",
        "plain_filter",
        "ready_phrase",
        "lasting_on_ready",
    ],
    weights={"decree": 4, "subject": 6, "bare": 3, "named": 2},
)
NOTHING = "produce 1"


def doing(*deeds):
    """During each player's attack, so that the attacker and the defender mean something."""
    scripts = [f'{attack} / in response, Ana plays "Deed"' for attack in (ATTACK, THEIR_ATTACK)]
    return [(script, deed) for deed in deeds for script in scripts]


def scripted(*scripts, deed=NOTHING):
    """By Ana, and by Ben in his turn."""
    bens = [f"end turn / {s.replace('Ana', 'Ben')}" for s in scripts if "Test" not in s]
    return [(script, deed) for script in (*scripts, *bens)]


def plays(*names, lead=""):
    """With room made for another Barrier."""
    first = 'Ana plays "Gamble" / in response, Ana plays "Deed"'
    lines = (f'{first} / {lead}Ana plays "{name}"' for name in names)
    return scripted(*lines, deed="destroy each barrier; search for an action")


BYSTANDERS = ["the attacker", "the active player", "a barrier"]
BYSTANDERS += ['an upgrade named "Test"', 'a nekthery named "Well"']
GAMBLE = 'Ana plays "Gamble" / roll 10'
ATTACKS = scripted(ATTACK, 'go to attack phase / Ana attacks with "Test"') + doing(
    "each kraver gets +30 attack",
    "the attack gains pierce",
    *(
        f"the attack gains pierce and gets +5 damage; redirect 30 damage from the defender to {to}"
        for to in (
            "the attacker",
            "the active player",
            'an upgrade named "Test"',
            'a nekthery named "Well"',
            "a barrier",
        )
    ),
)
TIRED = scripted(f'{ATTACK} / Ana attacks with "Imp"')
TIRED += scripted('go to attack phase / Ana attacks with "Test" / Ana attacks with "Test"')
PLAYS = plays("Test", "Cub", "Tower", "Well") + scripted(
    'Ana plays "Test"', GAMBLE, 'Ana plays "Gamble" / in response, Ana plays "Hush"'
)
USED = ("Test", "Imp", "Wall", "Well", "Alpha Nekthery", "Capital-Nekthery")
USES = scripted(*(f'Ana activates "{name}"' for name in USED), "Ana activates gamma")
HARM = doing("deal 4 damage to each card") + ATTACKS
ROOM = "each capital gets +9 garrison limit; destroy each barrier"
ENTRIES = PLAYS + doing(
    f"{ROOM}; deploy each permanent in your hand",
    f"{ROOM}; deploy each permanent in an opponent's hand",
    f"{ROOM}; control each enemy kraver",
    "control each enemy kraver; deploy each permanent in a hand",
)
for room in ("+9", "-1"):
    THEFT = f"your capital gets {room} garrison limit; control each enemy kraver"
    ENTRIES.append((f'{ATTACK} / in response, Ben plays "Deed"', THEFT))
#: What makes each event happen and each modifier count, by the first of these that is in it.
PROVOKING = {
    "destroyed": doing("destroy each card even if it cannot be destroyed", "destroy each card"),
    "buried": doing(
        "bury each card even if it cannot be buried", "bury each card", "bury each card in a hand"
    ),
    "returned": doing(
        "return each card even if it cannot be returned",
        "return each card",
        "return each card in a discard",
    ),
    "deployed|enter|share a name": ENTRIES,
    "discarded": doing("discard each card in a hand"),
    "burn": doing("each player burns 9", 'move a card in a hand named "Test" to deck; burn 1'),
    "wasted": doing("waste each card"),
    "overdosed": doing("overdose each card"),
    "relocated": doing(
        "relocate each kraver to the leftmost; relocate each kraver to the rightmost"
    ),
    "forecast": doing("forecast 1")
    + scripted(f'{ATTACK} / in response, Ben plays "Deed"', deed="forecast 1"),
    "complete": ATTACKS,
    "the game": doing("each player loses 99 hp"),
    "exhausted": doing("ready each card; exhaust each card"),
    "cannot ready|readied": doing("exhaust each card; ready each card"),
    "healed": doing("heal each card by 1"),
    "any position": TIRED,
    "attack damage|attacks$|cannot attack|ethos": ATTACKS,
    "damage": HARM,
    "in response": plays("Test", "Cub", "Tower", "Well", lead=f"{ATTACK} / in response, ")
    + scripted(f'{ATTACK} / in response, Ana plays "Gamble"'),
    "played": PLAYS,
    "activated": USES + doing("ready the attacker; activate the attacker"),
    "leave": doing("remove each permanent"),
    "loses? hp": doing("each card loses 1 hp"),
    "draw": doing("each player draws 1"),
    "discard": doing("each player discards 1"),
    "reroll": scripted(f'{GAMBLE} / in response, Ana plays "Deed"', deed="reroll the roll"),
    "rolls": doing("roll (1: produce 1)") + scripted(GAMBLE),
    "produces": doing(NOTHING) + ATTACKS,
    "turn": scripted("end turn / end turn"),
}


def provoking(words):
    return next(ways for pattern, ways in PROVOKING.items() if re.search(pattern, words))


def places(host):
    """In play, and about to be played."""
    return [host, f"new {host}"] if f"new {host}" in HOSTS else [host]


def speaks_of_test(step):
    noticed = (Flow.TRIGGERS, Flow.TRIGGERS_AND_WAITS, Aside.DOES_NOT_TRIGGER, Aside.REPLACED)
    return step.note.event in noticed and step.note.facts["effect"].source.definition.name == "Test"


class Greedy(Branch):
    """Takes as many as it may."""

    def choose(self, decision, label):
        if isinstance(decision, Pick) and decision.least < decision.most:
            return tuple(decision.items[: decision.most])
        return next(iter(decision.options()))


TARGETING = doing(
    *(f"any number of target {noun} cannot be negated" for noun in ("cards", "pending events")),
    "any number of target players draw 1",
    "any number of target cards in a discard cannot be played",
    "any number of target cards in a hand cannot be played",
)
TARGETING += scripted(
    f'{GAMBLE} / in response, Ana plays "Deed"', deed="negate any number of target pending events"
)


def is_noticed(host, line, event):
    is_targeted = "targeted" in event
    for place, (script, deed) in product(
        places(host), TARGETING if is_targeted else reading(event)
    ):
        branch = Greedy() if is_targeted else Branch()
        steps = steps_of(scenario_of(place, line, script, deed), branch)
        if any(map(speaks_of_test, steps or ())):
            return True
    return False


@pytest.mark.parametrize("seed", SEEDS)
def test_an_event_that_is_waited_for_is_noticed(seed):
    rng, tried = Random(seed), 0
    for _ in range(60):
        subject, host = PLAIN.draw(rng, "obj"), rng.choice(["kraver", "upgrade", "capital"])
        if rng.random() < 0.7:
            event = PLAIN.draw(rng, "happening")
            line = standing(host, f"when {subject} {event}, reveal this")
        else:
            event = PLAIN.draw(rng, "would")
            line = standing(host, f"if {subject} would {event}, instead reveal this")
        if not is_refused(host, line):
            tried += 1
            assert is_noticed(host, line, event), f"{host}, {line}"
    assert tried > 10


PREDICATES = Sentences(
    "kravestorm",
    words={"base_amount": ["1"], "obj": ["cards"], "given": ["when a player draws, produce 1"]},
    without=["minimum", "typed_change"],
    weights={"decree": 4},
)
#: These announce a modifier, which is not yet to have done anything.
ANNOUNCING = {Change.LASTING, Flow.TEXT_ENDS, Flow.TEXT_RESUMES, Aside.TEXT_STOPS, Flow.FORGETS}
#: The rules say as much without the text.
SO_ANYWAY = re.compile(
    "(nekthery|barrier|garrison upgrade).* share a name|whisper.* in response"
    "|(alpha |capital-)nekthery.* cannot be (buried|returned|destroyed)"
)


def in_any_attack(*deeds):
    """As `doing`, and also while the card that is tried attacks."""
    own = 'go to attack phase / Ana attacks with "Test" / in response, Ana plays "Deed"'
    return doing(*deeds) + [(own, deed) for deed in deeds]


KIT = ("Capital-Nekthery", "Alpha Nekthery")
READING = {
    "negated": doing("negate each pending event", "negate the ethos of each kraver")
    + scripted(f'{GAMBLE} / in response, Ana plays "Deed"', deed="negate each pending event")
    + [(f'Ana activates "{n}" / in response, Ana plays "Deed"', "negate effects") for n in USED]
    + [('Ana activates gamma / in response, Ana plays "Deed"', "negate effects")]
    + [('Ana plays "Hush"', NOTHING)],
    "targeted": doing(
        *(f"30 target {noun} cannot be negated" for noun in ("cards", "pending events"))
    )
    + scripted(f'{GAMBLE} / in response, Ana plays "Deed"', deed="negate 30 target pending events")
    + doing("30 target cards in a discard cannot be played", "30 target players draw 1")
    + doing("2 target players draw 1"),
    "nekthery limit": scripted('Ana plays "Well" / Ana plays "Well"', 'Ana plays "Well"'),
    "activation cost": USES,
    "produc": doing(NOTHING, "activate each card")
    + USES
    + scripted(*(f'Ana produces with "{name}"' for name in ("Well", *KIT))),
    "wasted": doing("waste each card"),
    "overdosed": doing("overdose each card"),
    "readied": doing("exhaust each card; ready each card"),
    "relocated": doing("relocate each kraver to the rightmost"),
    "control": doing("control each permanent"),
    "taken over": doing("control each permanent"),
    "lose hp": doing("each card loses 1 hp"),
    "progress": [
        (f"{script} / end turn / end turn", deed) for script, deed in doing("exhaust cards")
    ],
    "defend": ATTACKS,
    "past": doing("the attack gets +30 damage"),
    "by attacking": TIRED,
    "defense ethos": in_any_attack("each kraver gains (defense ethos: produce 1)"),
    "ethos in any": doing(
        "each kraver gains (when a player draws, produce 1); exhaust kravers; draw 1"
    ),
    "draws": doing("draw 1"),
}
#: Only some cards deal damage, so each is given the means.
DEALING = in_any_attack(
    "cards take 1 less damage",
    "cards take 1 less damage; deal 2 damage to cards",
    "cards take 1 less damage; cards gain (when a player draws, deal 2 damage to cards); draw 1",
)
NEGATING = in_any_attack(
    "each card gains (when a player draws, produce 1); draw 1",
    "each kraver gains (side effect: produce 1)",
)


def reading(words):
    """What shows a modifier. A value or a keyword shows in a count, or in an attack or a roll."""
    if words.startswith("deals"):
        return DEALING
    if words.startswith("has") and words.endswith("negated"):
        return NEGATING
    if lost := re.match(r"loses (\w+)", words):
        keyword = "steady" if lost[1] == "every" else lost[1]
        count = f"produce the number of cards with {keyword}"
        deeds = [f"each kraver gains {keyword}; {count}"]
        deeds += [f"the attack gains {keyword}"] if keyword.title() in COMBAT_KEYWORDS else []
        return doing(*deeds)
    words = re.sub(r"has \w+ (.*) set to .*", r"gets \1", words)
    if ways := next((ways for word, ways in READING.items() if word in words), None):
        return ways
    if found := re.search(r"gains (\w+)|(max hp|attack cost|attack|cost|garrison limit)$", words):
        counted = f"the number of cards with {found[1]}" if found[1] else f"the {found[2]} of cards"
        return doing(f"produce {counted}") + ATTACKS + PLAYS
    return scripted(GAMBLE) + HARM if "gets" in words else provoking(words)


@cache
def told(place, line, script, deed):
    steps = steps_of(scenario_of(place, line, script, deed), Branch())
    return steps and [step.text for step in steps if step.note.event not in ANNOUNCING]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_modifier_makes_a_difference(seed):
    rng, tried = Random(seed), 0
    for _ in range(60):
        subject, host = PLAIN.draw(rng, "subject"), rng.choice(["kraver", "upgrade", "capital"])
        predicate = PREDICATES.draw(rng, "predicate").replace("set to 1", "set to 7")
        line = standing(host, f"{subject} {predicate}")
        if is_refused(host, line) or SO_ANYWAY.search(line):
            continue
        tried += 1
        runs = product(places(host), reading(predicate))
        differs = any(told(place, line, *way) != told(place, "", *way) for place, way in runs)
        assert differs, f"{host}, {line}"
    assert tried > 10
