"""The one form of events and replacements, and what the engine asks of their shape."""

from dataclasses import replace
from functools import lru_cache

from engine.kernel import If, Instruction, May, parts_of
from engine.kravestorm.vocabulary import trees
from engine.kravestorm.vocabulary.trees import Named, Variable, Verb, When
from engine.kravestorm.vocabulary.words import CardType, Damage, Happening, Phase, Position, Zone

#: The event of being dealt each kind of damage.
DEALT = {
    Damage.ATTACK: Happening.DEALT_ATTACK_DAMAGE,
    Damage.EFFECT: Happening.DEALT_EFFECT_DAMAGE,
}
DAMAGE_EVENTS = (Happening.DEALT_DAMAGE, *DEALT.values(), Happening.DEALT_LETHAL_DAMAGE)
#: The event of being turned to each position.
TURNED_TO = {
    Position.READY: Happening.READIED,
    Position.EXHAUSTED: Happening.EXHAUSTED,
    Position.WASTED: Happening.WASTED,
    Position.OVERDOSED: Happening.OVERDOSED,
}
OF_AN_ATTACK = (Happening.ATTACKS, Happening.DEALS_ATTACK_DAMAGE, Happening.ATTACK_ENDS)
#: These happen to cards that are not in play, so a phrase for the card needs no zone.
OUT_OF_PLAY_EVENTS = (Happening.PLAYED, Happening.DISCARDED, Happening.BURNED, Happening.NEGATED)
#: The words by which an ability speaks of what its event happened to, and by how much.
OF_THE_EVENT = (Named.IT, Named.ITS_CONTROLLER, Named.ITS_OWNER, Variable.THAT_MUCH)

_TURN_EDGES = {Phase.START: Happening.TURN_STARTS, Phase.END: Happening.TURN_ENDS}
_ONE_TIME = (CardType.ACTION, CardType.WHISPER)
_PRICES = (Verb.DISCARD, Verb.BURY, Verb.DESTROY, Verb.RETURN, Verb.BURN, Verb.LOSE_HP, Verb.REVEAL)


def normalised(text: object) -> object:
    """One piece, whose own parts are in normal form already."""
    match text:
        case When():
            subject, by, against = map(_one_of, (text.subject, text.by, text.against))
            return _event(replace(text, subject=subject, by=by, against=against))
        case trees.Triggered(when) | trees.Later(when):
            return _on_the_roll(text) if when.happening is Happening.ROLLS else text
        case trees.Replacement(when, then) | trees.Instead(when, then):
            plain = _with_prevention(then, when.happening in DAMAGE_EVENTS)
            return text if plain is then else replace(text, then=plain)
        case trees.Occurrences(when, summed=True) if when.happening is Happening.ROLLS:
            return replace(text, when=replace(when, on_result=True))
    return text


def _one_of(words: trees.Selector | None) -> trees.Selector | None:
    """An event is of one thing at a time, so `kravers` there is the same as `a kraver`."""
    if type(words) is trees.Phrase and words.quantifier is trees.Quantifier.ALL:
        return replace(words, quantifier=trees.Quantifier.CHOSEN, every=False)
    return words


def _event(when: When) -> When:
    if when.damage and when.happening in (Happening.DEALT_DAMAGE, DEALT[when.damage]):
        return replace(when, happening=DEALT[when.damage], damage=None)
    if when.happening is Happening.PHASE_STARTS and when.phase in _TURN_EDGES:  # 11.2.1, 11.8.2
        return replace(when, happening=_TURN_EDGES[when.phase], phase=None)
    on_result = when.happening is Happening.ROLLS and (when.least, when.most) != (None, None)
    return when if when.on_result == on_result else replace(when, on_result=on_result)


def _on_the_roll(text: trees.Triggered | trees.Later) -> trees.Triggered | trees.Later:
    """What changes a roll cannot wait for its final result, and goes by the die."""
    wants_it = text.when.on_result or _reads_the_result(text.then)
    on_result = wants_it and not acts_on_a_roll(text.then)
    return replace(text, when=replace(text.when, on_result=on_result))


def acts_on_a_roll(then: Instruction) -> bool:
    words = parts_of(then)
    rolls_its_own = any(isinstance(word, trees.RollDie) for word in words)
    return not rolls_its_own and any(w is Named.THE_ROLL or w is trees.Noun.ROLL for w in words)


def _reads_the_result(then: Instruction) -> bool:
    words = parts_of(then)
    rolls_its_own = any(isinstance(word, trees.RollDie) for word in words)
    first = parts_of(steps_of(then)[0])
    return (Variable.RESULT in words and not rolls_its_own) or Variable.THAT_MUCH in first


def _with_prevention(text: Instruction, of_damage: bool) -> Instruction:
    """To do nothing in place of damage is to change it to 0. Any other event just does not happen.

    A `Nothing` in a branch or a row is left alone: it may mean that the event goes on.
    """
    match text:
        case trees.Nothing() if of_damage:
            return trees.Alter(0)
        case trees.Alter(0) if not of_damage:
            return trees.Nothing()
        case May(then) | If(None, then, None):
            inner = _with_prevention(then, of_damage)
            return text if inner is then else replace(text, then=inner)
        case trees.Group(parts):
            changed = tuple(_with_prevention(part, of_damage) for part in parts)
            return text if changed == parts else replace(text, parts=changed)
    return text


def steps_of(text: Instruction) -> tuple[Instruction, ...]:
    """The instructions that follow one another, or just the one."""
    in_sequence = isinstance(text, trees.Group) and not text.at_once and text.parts
    return text.parts if isinstance(text, trees.Group) and in_sequence else (text,)


def gates(text: Instruction) -> list[Instruction]:
    """The `may` and `if` without which nothing at all of a text happens."""
    first, *rest = steps_of(text)
    only_if_done = all(isinstance(s, If) and not s.condition and not s.otherwise for s in rest)
    if only_if_done and (isinstance(first, May) or (isinstance(first, If) and not first.otherwise)):
        return [first, *gates(first.then)]
    return []


def targeted_later(text: Instruction) -> list[object]:
    """The targets chosen each time that what a text leaves behind applies or triggers (29.3.1)."""
    thens = [
        part.then
        for part in parts_of(text)
        if isinstance(part, trees.Instead) or (isinstance(part, trees.Later) and part.every_time)
    ]
    return [word for then in thens for word in parts_of(then) if trees.is_target(word)]


def is_a_price(text: Instruction) -> bool:
    """Whether an instruction gives something up, and so buys nothing if it cannot be done."""
    return isinstance(text, trees.Costs | trees.Turn) or getattr(text, "verb", None) in _PRICES


def works_out_of_play(ability: object, card_type: CardType) -> bool:
    """Whether an ability says so, or could do nothing if its card had to be in play (2.1)."""
    if not isinstance(ability, trees.Triggered | trees.Replacement):
        return False
    own = ability.when.subject in (Named.THIS, Named.IT)
    never_in_play = ability.when.happening in OUT_OF_PLAY_EVENTS or card_type in _ONE_TIME
    return ability.zone is not None or (own and never_in_play)


def may_work_from(
    ability: trees.Triggered | trees.Replacement, zone: Zone, card_type: CardType
) -> bool:
    if ability.zone:
        return ability.zone is zone
    own_burial = ability.when.happening is Happening.BURIED and ability.when.subject is Named.THIS
    return own_burial or works_out_of_play(ability, card_type)


@lru_cache(maxsize=1024)
def remembered(text: object) -> frozenset[Happening]:
    """The kinds of event whose history some text reads, or would give another card to read."""
    found: set[Happening] = set()
    for part in parts_of(text):
        match part:
            case trees.Occurrences(when) | (When(nth=int()) as when):
                found.add(when.happening)
            case trees.Triggered(when, then) | trees.Later(when, then) if acts_on_a_roll(then):
                found |= {Happening.ROLLS} & {when.happening}
            case When(on_result=True):
                found.add(Happening.ROLLS)
            case trees.Granted(ability):
                found |= remembered(ability)
    return frozenset(found)
