"""What a paragraph can change and what it looks at, so that "X is not affected" can be checked.

Text that is not listed here is taken to change everything.
"""

from typing import NamedTuple

from engine.kernel import Instruction, parts_of
from engine.kravestorm import vocabulary as v

_HP = frozenset({"hp", "damage", "lose_hp"})
_STATUS = frozenset({"status", "ethos"})
_DAMAGE = {
    v.Damage.ATTACK: frozenset({"attack_damage", "attack", "damage"}),
    v.Damage.EFFECT: frozenset({"effect_damage", "damage"}),
}
_ANY_DAMAGE = _DAMAGE[v.Damage.ATTACK] | _DAMAGE[v.Damage.EFFECT]
_COST = frozenset({"cost", "play_cost", "total_cost"})
#: The sides of a card that a reminder can name, by their nouns in the grammar.
ASPECTS = _HP.union(
    _STATUS,
    _ANY_DAMAGE,
    _COST,
    ("attack_cost", "max_hp", "position", "order", "soma", "side_effect", "upgrade"),
    ("controller", "control", "name", "species", "lose_hp"),
)
_NOTHING: frozenset[str] = frozenset()
_OF_STAT = {
    v.Stat.HP: _HP,
    v.Stat.MISSING_HP: _HP | {"max_hp"},
    v.Stat.MAX_HP: frozenset({"max_hp"}),
    v.Stat.ATTACK: _DAMAGE[v.Damage.ATTACK],
    v.Stat.DAMAGE: _DAMAGE[v.Damage.ATTACK],
    v.Stat.PRINTED_ATTACK: _DAMAGE[v.Damage.ATTACK],
    v.Stat.COST: _COST,
    v.Stat.TOTAL_COST: _COST,
    v.Stat.ATTACK_COST: frozenset({"attack_cost", "cost", "attack"}),
    v.Stat.RESULT: _NOTHING,
}
_OF_VERB = {
    **dict.fromkeys((v.Verb.HEAL, v.Verb.LOSE_HP, v.Verb.SET_HP, v.Verb.RECOIL), _HP),
    **dict.fromkeys((v.Verb.PROGRESS, v.Verb.REGRESS, v.Verb.HIJACK), _STATUS),
    **dict.fromkeys((v.Verb.BURN, v.Verb.CHOOSE, v.Verb.DISCARD, v.Verb.DRAW), _NOTHING),
    **dict.fromkeys((v.Verb.FORECAST, v.Verb.LOOK, v.Verb.REVEAL, v.Verb.SHUFFLE), _NOTHING),
    **dict.fromkeys((v.Verb.REROLL, v.Verb.SECOND_SIGHT, v.Verb.SET_RESULT), _NOTHING),
}
_OF_DECREE = {
    v.Decree.CANNOT_ATTACK: _DAMAGE[v.Damage.ATTACK] | {"side_effect"},
    v.Decree.CANNOT_BE_DEALT_DAMAGE: _ANY_DAMAGE,
    v.Decree.CANNOT_BE_HEALED: _HP,
    **dict.fromkeys((v.Decree.CANNOT_BE_WASTED, v.Decree.CANNOT_BE_OVERDOSED), _STATUS),
    v.Decree.ETHOS_NEGATED: frozenset({"ethos"}),
    v.Decree.SIDE_EFFECT_NEGATED: frozenset({"side_effect"}),
    v.Decree.LOSES_SOMA: frozenset({"soma", "other_soma"}),
    **dict.fromkeys((v.Decree.CANNOT_READY, v.Decree.DOES_NOT_PROGRESS), _STATUS),
    v.Decree.ENTERS_EXHAUSTED: _STATUS,
}
_OF_HAPPENING = {
    v.Happening.DEALT_ATTACK_DAMAGE: _DAMAGE[v.Damage.ATTACK],
    v.Happening.DEALS_ATTACK_DAMAGE: _DAMAGE[v.Damage.ATTACK],
    v.Happening.DEALT_EFFECT_DAMAGE: _DAMAGE[v.Damage.EFFECT],
    v.Happening.DEALT_DAMAGE: _ANY_DAMAGE,
    v.Happening.HEALED: _HP,
    **dict.fromkeys((v.Happening.WASTED, v.Happening.OVERDOSED), _STATUS),
}
EVERYTHING = ASPECTS | {"other_soma", "everything"}
#: These change nothing but through the instructions and modifiers that are inside them.
_FRAMES = (v.Group, v.May, v.If, v.TheyMay, v.Later, v.Let, v.Apply, v.Alter, v.Nothing, v.Produce)


class Reach(NamedTuple):
    changes: frozenset[str]
    looks_at: frozenset[str]
    #: The labels of each card, player or kind of card that it speaks of.
    speaks_of: tuple[frozenset[str], ...]


UNKNOWN_REACH = Reach(EVERYTHING, EVERYTHING, ())


def changed_by(text: object) -> frozenset[str]:
    changed = _NOTHING.union(*map(_changes, parts_of(text)))
    # An Ethos works only while its Kraver is Ready, so it may be off in any text about statuses.
    asks_a_status = any(isinstance(part, v.Position) for part in parts_of(text))
    return changed | {"ethos"} if asks_a_status else changed


def _changes(part: object) -> frozenset[str]:
    match part:
        case v.Do(verb):
            return _OF_VERB.get(verb, EVERYTHING)
        case v.Deal():
            is_unbounded = part.spillover or part.excess_to_capital
            return EVERYTHING if is_unbounded else _HP | {"effect_damage"}
        case v.Redirect():
            return _NOTHING  # The replacement that it is in says which damage.
        case v.Turn() | v.RollDie(status=True):
            return _STATUS
        case v.Relocate():
            return frozenset({"position", "order"})
        case v.Costs():
            return _changed_by_costs(part)
        case v.EthosText(v.Ethos.ATTACK) | v.SideEffect():
            return _STATUS | {"position", "order"}  # The attack itself does this.
        case v.Apply(_, modifiers):
            return _NOTHING.union(*map(_modifies, modifiers))
        case v.Continuous(_, modifier):
            return _modifies(modifier)
        case v.Instead(when) | v.Replacement(when):
            return _OF_HAPPENING.get(when.happening, EVERYTHING)
        case v.EthosKeyword():
            return EVERYTHING
        case Instruction() if not isinstance(part, (*_FRAMES, v.RollDie)):
            return EVERYTHING
    return _NOTHING


def _changed_by_costs(costs: v.Costs) -> frozenset[str]:
    if costs.destroy_this:
        return EVERYTHING
    return (_STATUS if costs.exhaust else _NOTHING) | (_HP if costs.lose_hp else _NOTHING)


def _modifies(modifier: v.Modifier) -> frozenset[str]:
    match modifier:
        case v.Gets(v.Stat.MAX_HP) | v.Sets(v.Stat.MAX_HP):
            return _HP | {"max_hp"}
        case v.Gets(stat) | v.Sets(stat):
            return _OF_STAT.get(stat, EVERYTHING)
        case v.Takes(damage=damage) | v.Shield(damage=damage) | v.Deals(damage=damage):
            return _DAMAGE[damage] if damage else _ANY_DAMAGE
        case v.Loses(keyword):
            return frozenset({"soma"}) if keyword in v.SOMA else EVERYTHING
        case v.Decree():
            return _OF_DECREE.get(modifier, EVERYTHING)
    return EVERYTHING


def looked_at_by(text: object) -> frozenset[str]:
    return _NOTHING.union(*map(_looks_at, parts_of(text)))


def _looks_at(part: object) -> frozenset[str]:
    match part:
        case v.Position() | v.Do(v.Verb.PROGRESS | v.Verb.REGRESS | v.Verb.ACTIVATE):
            return frozenset({"status"})
        case v.Stat():
            return _OF_STAT.get(part, ASPECTS)
        case v.Deal() | v.Do(v.Verb.HEAL | v.Verb.LOSE_HP) | v.Role.DAMAGED:
            return _HP | {"max_hp"}
        case v.Phrase():
            return _looked_at_by_phrase(part)
        case v.Quantifier.LEFTMOST | v.Quantifier.RIGHTMOST:
            return frozenset({"position", "order"})
        case (
            v.Keyword()
            | v.Role()
            | v.Link()
            | v.Ethos.ATTACK
            | v.Granted()
            | v.Decree.CANNOT_ATTACK
        ):
            return ASPECTS
    return _NOTHING


def _looked_at_by_phrase(phrase: v.Phrase) -> frozenset[str]:
    tests = {
        "controller": phrase.side or phrase.whose,
        "control": phrase.side or phrase.whose,
        "species": any(
            isinstance(each, v.OfSpecies) for each in parts_of(tuple(phrase.requirements))
        ),
        "name": any(isinstance(each, v.Called) for each in parts_of(tuple(phrase.requirements))),
        "soma": True,  # Stubborn, for one, matters to most effects.
    }
    return frozenset(aspect for aspect, is_tested in tests.items() if is_tested)
