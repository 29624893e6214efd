"""Whether a claim says what a fact says, of one thing. Every part of the claim must be allowed."""

from engine.kravestorm.vocabulary import Position
from scenario_dsl.games.kravestorm.printed.reminders import extent, referring
from scenario_dsl.games.kravestorm.printed.reminders.labels import STATUSES
from scenario_dsl.games.kravestorm.printed.reminders.rulebook import Fact, Pattern
from scenario_dsl.games.kravestorm.printed.reminders.terms import ARTICLES, CARD_VERBS, YOU, Term
from scenario_dsl.games.kravestorm.printed.reminders.things import Thing

#: A fact may ask for these, but they make no true claim false.
HARMLESS = frozenset({*ARTICLES, "normal", "back", "directly", "particle", "this_way", "at_once"})
HARMLESS |= {"being"}
#: With these, a deed would be done a second time. They add nothing to any other fact.
_SEQUELS = ("too", "afterward")
_PLAYERS = frozenset({"you", "opponent", "owner", "controller", "its_player"})
_BEYOND = ({Term("lower")}, {Term("higher")})
_STEPS = {STATUSES[each]: str(each.quarter_turns) for each in Position}


def holds(claim: Term, fact: Fact, thing: Thing) -> bool:
    if not all(need & thing.labels for need in fact.needs):
        return False
    # "While it is Wasted" adds nothing to a fact about Wasted Kravers.
    premises = thing.labels.intersection(label for need in fact.needs for label in need)
    rest = tuple(part for part in claim.parts if referring.supposition(part, thing) not in premises)
    return any(_fits(each, fact.pattern, thing) for each in {claim, Term(claim.name, rest)})


def _fits(term: Term, pattern: Pattern, thing: Thing) -> bool:
    if any(VARIABLES[name](term, thing) for name in pattern.names & VARIABLES.keys()):
        return True
    if term.name not in pattern.names:
        return False
    required = {place for place, slot in enumerate(pattern.slots) if slot.required}
    met: list[set[int]] = []
    for part in _counted(term, pattern).parts:
        filled = {place for place, each in pattern.options() if _fits(part, each, thing)}
        if not filled and not _goes_without_saying(part, term, pattern, thing):
            return False
        met += [filled & required] if filled & required else []
    # One part may fit two slots, but cannot be both the doer and what is done.
    return len(met) >= len(required) and required == set().union(*met)


def _counted(term: Term, pattern: Pattern) -> Term:
    """Where the fact gives a number, "a slot" and "the top card" say that it is 1."""
    gives_one = any(name.isdigit() or name in ("N", "S") for name in pattern.inner_names())
    if not gives_one and term.name == "amount":  # "one that is returned"
        return Term(term.name, tuple(part for part in term.parts if part.name != "1"))
    is_single = term.has("a") and not any(part.name.isdigit() for part in term.parts)
    return term.plus(Term("1")) if gives_one and is_single else term


def _is_its_number(term: Term, thing: Thing) -> bool:
    return term.name in (thing.number, "that_much")


def _is_its_steps(term: Term, thing: Thing) -> bool:
    return {term.name} == {_STEPS[label] for label in thing.labels & _STEPS.keys()}


def _has_no_row(term: Term, thing: Thing) -> bool:
    if (
        term.name in ("result", "roll", "amount")
        and {*term.parts} - {*map(Term, ARTICLES)} in _BEYOND
    ):
        return (1 if term.has("lower") else 20) in thing.unlisted
    results = _results(term)
    return bool(results) and results <= thing.unlisted


#: The names in a fact that stand for something of the thing's.
VARIABLES = {
    "it": referring.refers,
    "doing_it": referring.is_the_effect,
    "its_player": referring.is_its_player,
    "N": _is_its_number,
    "S": _is_its_steps,
    "no_row": _has_no_row,
    "unchanged": extent.is_unchanged,
    "still_working": extent.is_still_working,
    "other_damage": extent.is_other_damage,
    "ignored": extent.is_ignored,
    "taken_in": extent.is_taken_in,
    "as_taken_in": extent.is_as_taken_in,
    "left_out": extent.is_left_out,
}


def _results(term: Term) -> set[int]:
    """Those of a D20 that "11-14", "9 or higher" or "a 20" covers."""
    figures = [part.name for part in term.parts if part.name not in ARTICLES]
    is_range = term.name in ("between", "or_more", "or_less", "amount")
    if not (is_range and figures and all(map(str.isdigit, figures))):
        return set()
    low = 1 if term.name == "or_less" else int(figures[0])
    high = 20 if term.name == "or_more" else int(figures[-1])
    return set(range(low, high + 1))


def _goes_without_saying(part: Term, whole: Term, pattern: Pattern, thing: Thing) -> bool:
    spoken_of = pattern.inner_names()
    if part.name in HARMLESS:
        return True
    if part.name == "of":
        holders = (each.inner_names() for _, each in pattern.options() if "of" in each.names)
        if any(names & _PLAYERS for names in holders):
            return False
        return referring.is_possessor(part.parts[0], whole.name, thing)
    if part.name == "any_you_like" and whole.name == "deck":
        return "chosen_deck" in thing.labels
    if part.name in _SEQUELS:
        return not spoken_of & {"do", *_SEQUELS}
    return part.name not in spoken_of and _is_understood(part, whole, spoken_of, thing)


def _is_understood(part: Term, whole: Term, spoken_of: set[str], thing: Thing) -> bool:
    """Of a part that the fact leaves out: a mood that follows from it, or the obvious subject."""
    match part.name:
        case "can":
            return whole.has("not") and "no_ban" not in spoken_of
        case "must":
            return whole.has("not") or "can" not in spoken_of
        case "who" if whole.name in CARD_VERBS:
            return referring.refers(part.parts[0], thing)
        case "who":
            doer = part.parts[0]
            is_player = doer == YOU or referring.is_its_player(doer, thing)
            return is_player or referring.is_the_effect(doer, thing)
        case "what":
            return whole.name not in CARD_VERBS and referring.refers(part.parts[0], thing)
    return False
