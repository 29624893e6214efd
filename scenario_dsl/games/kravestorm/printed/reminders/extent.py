"""Claims about how far a paragraph goes, which are checked against its trees and not a list."""

from scenario_dsl.games.kravestorm.printed.reminders.labels import STATUSES, labelled
from scenario_dsl.games.kravestorm.printed.reminders.reach import ASPECTS
from scenario_dsl.games.kravestorm.printed.reminders.referring import (
    KEYWORDS,
    description,
    refers,
)
from scenario_dsl.games.kravestorm.printed.reminders.terms import ARTICLES, Term, role
from scenario_dsl.games.kravestorm.printed.reminders.things import Thing

_STATUSES = frozenset(STATUSES.values())
_SIDES = frozenset({"friendly", "enemy"})
_SUBTYPES = frozenset({"barrier", "garrison_upgrade", "upgrade_nekthery", "kit_nekthery"})
_NOUNS = _SUBTYPES | {"kraver", "upgrade", "nekthery", "capital", "action", "whisper"}
#: Nouns that may mean the same card. A player stands for their Capital.
_FAMILIES = (
    {"kraver"},
    {"upgrade", "nekthery"},
    {"capital", "player", "opponent"},
    {"action"},
    {"whisper"},
)
#: With one of these, a Kraver that a phrase takes in may still be left as it was.
_RESISTING = ("stubborn", "frontliner", "solitary")


# Sides of a card


def is_unchanged(term: Term, thing: Thing) -> bool:
    """As "its Soma" is, if the paragraph changes other things but no Soma."""
    if not (thing.reach.changes and _is_an_aspect(term, "other", "printed", "each")):
        return False
    name = "other_soma" if term.name == "soma" and term.has("other") else term.name
    return name not in thing.reach.changes


def is_still_working(term: Term, thing: Thing) -> bool:
    return term.name in ("soma", "ethos", "side_effect", "upgrade") and is_unchanged(term, thing)


def is_other_damage(term: Term, thing: Thing) -> bool:
    """The kind that a paragraph about damage leaves alone."""
    is_a_kind = term.name in ("attack_damage", "effect_damage", "lose_hp") and not term.parts
    return is_a_kind and "damage" in thing.reach.changes and is_unchanged(term, thing)


def is_ignored(term: Term, thing: Thing) -> bool:
    """As "their status" is, if the paragraph asks nothing about it. A card's own may matter."""
    holders = [part.parts[0] for part in term.parts if part.name == "of"]
    may_be_own = "self" in thing.labels or ("of_a_permanent" in thing.labels and not holders)
    if may_be_own or not thing.in_focus or not thing.labels & {"card", "player", "opponent"}:
        return False
    is_its = all(refers(each, thing) for each in holders)
    return is_its and _is_an_aspect(term) and term.name not in thing.reach.looks_at


def _is_an_aspect(term: Term, *modifiers: str) -> bool:
    said = {p.name for p in term.parts if p.name != "which" or p.parts[0].name != "have"}
    return term.name in ASPECTS and said <= {*ARTICLES, "of", *modifiers}


# Kinds of card


def is_taken_in(term: Term, thing: Thing) -> bool:
    """As "your own Wasted Kravers" are, by "each Kraver"."""
    said = _said(term)
    if not (said and thing.in_focus):
        return False
    nouns, qualities = said & _NOUNS, said - _NOUNS
    if narrower := nouns - thing.labels:
        if not all(_is_a_subtype_of(thing, noun) for noun in narrower):
            return False
    elif not qualities:
        return False
    return all(_admits(thing, each) for each in qualities)


def _is_a_subtype_of(thing: Thing, noun: str) -> bool:
    """As "Barrier" is of "Upgrade". The Kit's Nektheries never leave play (22.2.7)."""
    if noun == "kit_nekthery" and "everything" in thing.reach.changes:
        return False
    is_general = "plain" in thing.labels and not thing.labels & _SUBTYPES
    return is_general and bool(labelled(noun) & thing.labels & _NOUNS)


def is_as_taken_in(term: Term, thing: Thing) -> bool:
    """As "it is Wasted" or "it is not Ready" is, for "target Kraver"."""
    subjects = [part.parts[0] for part in term.parts if part.name == "what"]
    is_plain = all(part.name in ("what", "not", "being", "already") for part in term.parts)
    if not (is_plain and subjects and all(refers(each, thing) for each in subjects)):
        return False
    states = _STATUSES - {term.name} if term.has("not") else {term.name}
    return term.name in _STATUSES and all(_admits(thing, state) for state in states)


def _admits(thing: Thing, quality: str) -> bool:
    labels = thing.labels
    if quality == "unready":
        return all(_admits(thing, status) for status in _STATUSES - {"ready"})
    if quality in _STATUSES:
        # "Exhaust target Kraver" may take a Wasted one, but the book does not say what it does.
        matters_anyway = "any_status" in labels and "status" in thing.reach.looks_at
        return f"admits_{quality}" in labels and not matters_anyway
    if quality in KEYWORDS:
        return "plain" in labels and quality not in _RESISTING
    return bool(labels & {quality, "anyones"})


def is_left_out(term: Term, thing: Thing) -> bool:
    """As "Capitals" are, if nothing that the paragraph speaks of can be one."""
    said, reach = _said(term), thing.reach
    if not said or all("of_player" in labels for labels in reach.speaks_of):
        return False
    return all(_differs(said, labels, reach.changes) for labels in reach.speaks_of)


def _differs(said: frozenset[str], labels: frozenset[str], changes: frozenset[str]) -> bool:
    mine = [family for family in _FAMILIES if family & labelled(*said)]
    its = [family for family in _FAMILIES if family & labels]
    if mine and not any(family in its for family in mine):
        if "of_player" in labels:
            return True
        # What befalls a Kraver can reach its Upgrades, and a ban on a player their Kravers.
        is_a_ban = "prohibited" in labels and "kraver" not in labels
        return bool(its) and "everything" not in changes and not is_a_ban
    if len(said & _SIDES) == 1 and labels & _SIDES == _SIDES - said:
        return True
    return any(f"bars_{status}" in labels for status in said & _STATUSES)


def _said(term: Term) -> frozenset[str]:
    """The labels of a phrase that speaks of a kind of card in general; or else none."""
    sides = {"yours": "friendly", "theirs": "enemy"}
    if term.name in sides:
        return frozenset({sides[term.name]})
    if term.name == "capital" and role("of", Term("they")) in term.parts:
        return frozenset({"capital"})
    said = (description(term) or frozenset()) - {"amount", "each"}
    is_known = said <= _NOUNS | _STATUSES | KEYWORDS | _SIDES | {"unready"}
    return said if is_known and not (term.has("the") or term.has("near")) else frozenset()
