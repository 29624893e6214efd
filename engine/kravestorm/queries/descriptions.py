"""A phrase in a sentence of the trace: what a target has to be."""

from engine.kernel import listed
from engine.kravestorm import vocabulary as v
from engine.kravestorm.state import Viewpoint
from engine.kravestorm.vocabulary import Named, Quantifier
from engine.kravestorm.vocabulary.trees import Role

_RELATIONS = {"<": "below", "<=": "at most", "=": "exactly", ">=": "at least", ">": "above"}
_POSSESSED = (Role.WITH_HP, Role.WITH_SOMA, Role.SINGLE_TARGET)


def describe(view: Viewpoint, phrase: v.Phrase) -> str:
    """As in "it needs a target ...", so with no quantifier."""
    first = [quality for quality in phrase.qualities if v.is_adjective(quality)]
    words = ["other" if phrase.other else None, phrase.side, phrase.position]
    words += [quality_of(view, quality) for quality in first]
    words += [phrase.species, phrase.keyword, listed(phrase.nouns, "or")]
    if phrase.name:
        words.append(f"named {phrase.name}")
    if phrase.zone:
        owner = f"{_selector(view, phrase.whose)}'s" if phrase.whose else "a"
        words.append(f"in {owner} {phrase.zone}")
    elif phrase.whose:
        words.append(f"controlled by {_selector(view, phrase.whose)}")
    last = [
        quality for quality in (phrase.test, *phrase.qualities) if quality not in (None, *first)
    ]
    words.append(" and ".join(_clause(view, quality) for quality in last))
    return " ".join(word for word in words if word)


def _selector(view: Viewpoint, selector: v.Selector) -> str:
    """By name, where it is settled who or what is meant."""
    if settled := view.chosen.get(selector):
        return listed(settled)
    match selector:
        case Named.YOU:
            return str(view.controller)
        case Named.THIS:
            return str(view.source)
        case v.That(label, noun):
            return listed(view.meant_by(label) or [f"that {noun or 'one'}"])
        case v.PlayerOf(subject, owner):
            return f"the {'owner' if owner else 'controller'} of {_selector(view, subject)}"
        case v.Phrase(quantifier=quantifier):
            words = {
                Quantifier.ALL: "any",
                Quantifier.CHOSEN: "any",
                Quantifier.TARGET: "the target",
            }
            return f"{words.get(quantifier, quantifier)} {describe(view, selector)}"
    return str(selector)


def _clause(view: Viewpoint, quality: object) -> str:
    words = quality_of(view, quality)
    needs_verb = isinstance(quality, v.Not | v.AnyOf | v.Noun | v.OfSpecies | Role)
    return f"that is {words}" if needs_verb and not words.startswith("with") else words


def quality_of(view: Viewpoint, quality: object) -> str:
    match quality:
        case v.Test(stat, relation, amount):
            return f"with {stat} {_RELATIONS[relation]} {_amount(view, amount)}"
        case v.Extreme(stat, highest):
            return f"with the {'highest' if highest else 'lowest'} {stat}"
        case v.Keyword():
            return f"with {quality}"
        case v.Ethos():
            return f"with {_a(quality)}"
        case v.Noun():
            return _a(quality)
        case v.OfSpecies(species):
            return _a(species)
        case v.Called(name):
            return f"named {name}"
        case v.Linked(link, other):
            return f"{link} {_selector(view, other)}"
        case v.ThisWay(deed):
            return f"{deed} this way"
        case v.Such(condition):
            return f"such that {_condition(view, condition)}"
        case v.Not(inner):
            words = quality_of(view, inner)
            return words.replace("with", "without", 1) if _is_had(inner) else f"not {words}"
        case v.AllOf(parts) | v.AnyOf(parts):
            joint = " and " if isinstance(quality, v.AllOf) else " or "
            return joint.join(quality_of(view, part) for part in parts)
    return str(quality)


def _is_had(quality: object) -> bool:
    return isinstance(quality, v.Test | v.Keyword | v.Ethos) or quality in _POSSESSED


def _a(word: str) -> str:
    return f"{'an' if word[0].lower() in 'aeiou' else 'a'} {word}"


def _amount(view: Viewpoint, amount: v.Amount) -> str:
    match amount:
        case int():
            return str(amount)
        case v.Variable.X if view.x is not None:
            return str(view.x)
        case v.ValueOf(None, v.Phrase() as phrase):
            return f"the count of each {describe(view, phrase)}"
        case v.ValueOf(stat, subject):
            return f"the {stat or 'number'} of {_selector(view, subject)}"
    return "the amount stated"


def _condition(view: Viewpoint, condition: v.Condition) -> str:
    match condition:
        case v.Comparison(left, relation, right):
            return f"{_amount(view, left)} is {_RELATIONS[relation]} {_amount(view, right)}"
        case v.Is(subject, position, negated):
            return f"{_selector(view, subject)} is {'not ' if negated else ''}{position}"
        case v.Fits(subject, quality):
            return f"{_selector(view, subject)} is {quality_of(view, quality)}"
        case v.During(whose, phases):
            owner = f"{_selector(view, whose)}'s" if whose else "the"
            return f"it is {owner} {listed(phases or ['turn'], 'or')}"
        case v.Not(inner):
            return f"it is not so that {_condition(view, inner)}"
        case v.AllOf(parts) | v.AnyOf(parts):
            joint = " and " if isinstance(condition, v.AllOf) else " or "
            return joint.join(_condition(view, part) for part in parts)
