"""Claims about how far a paragraph goes, which are checked against its trees and not a list."""

from scenario_dsl.games.kravestorm.printed.reminders.labels import STATUSES, labelled
from scenario_dsl.games.kravestorm.printed.reminders.reach import ASPECTS
from scenario_dsl.games.kravestorm.printed.reminders.referring import (
    KEYWORDS,
    description,
    is_possessor,
)
from scenario_dsl.games.kravestorm.printed.reminders.terms import ARTICLES, Term
from scenario_dsl.games.kravestorm.printed.reminders.things import Thing

_STATUSES = frozenset(STATUSES.values())
#: Nouns that may mean the same card. A player stands for their Capital.
_FAMILIES = (
    {"kraver"},
    {"upgrade", "nekthery"},
    {"capital", "player", "opponent"},
    {"action"},
    {"whisper"},
)
#: With one of these, a Kraver that a phrase takes in may still be left as it was.
_RESISTING = {"stubborn", "frontliner", "solitary"}


def is_unchanged(term: Term, thing: Thing) -> bool:
    """As "its Soma" is, if the paragraph does nothing to any Soma."""
    if thing.reach is None or not _is_an_aspect(term, "other", "printed", "each"):
        return False
    name = "other_soma" if term.name == "soma" and term.has("other") else term.name
    return name not in thing.reach.changes


def is_ignored(term: Term, thing: Thing) -> bool:
    """As "their status" is, if the paragraph asks nothing about it. A card's own may matter."""
    if thing.reach is None or "self" in thing.labels or not thing.in_focus:
        return False
    holders = (part.parts[0] for part in term.parts if part.name == "of")
    is_its = all(is_possessor(each, term.name, thing) for each in holders)
    return is_its and _is_an_aspect(term) and term.name not in thing.reach.looks_at


def _is_an_aspect(term: Term, *modifiers: str) -> bool:
    return term.name in ASPECTS and all(p.name in (*ARTICLES, "of", *modifiers) for p in term.parts)


def is_taken_in(term: Term, thing: Thing) -> bool:
    """As "your own Wasted Kravers" are, by "each Kraver"."""
    said = _said(term)
    if said is None or thing.reach is None or not thing.in_focus:
        return False
    labels = thing.labels
    nouns = said & _NOUNS
    is_of_its_kind = all(labelled(noun) & labels - {"card", "permanent"} for noun in nouns)
    is_narrower = bool(nouns - labels)
    if not is_of_its_kind or (is_narrower and not _may_be_narrowed(nouns, thing)):
        return False
    qualities = said - nouns
    return bool(qualities or is_narrower) and all(_admits(labels, each) for each in qualities)


def _may_be_narrowed(nouns: frozenset[str], thing: Thing) -> bool:
    """To "Barriers" from "Upgrade". The Kit's Nektheries never leave play (22.2.7)."""
    is_general = "plain" in thing.labels and not thing.labels & _SUBTYPES
    is_safe = thing.reach and "everything" not in thing.reach.changes
    return is_general and nouns <= _SUBTYPES and bool(is_safe or "kit_nekthery" not in nouns)


def _admits(labels: frozenset[str], quality: str) -> bool:
    if quality in _STATUSES:
        return f"admits_{quality}" in labels
    if quality in KEYWORDS:
        return "plain" in labels and quality not in _RESISTING
    return quality in ("friendly", "enemy") and bool(labels & {quality, "anyones"})


def is_left_out(term: Term, thing: Thing) -> bool:
    """As "Capitals" are, if nothing that the paragraph speaks of can be one."""
    said = _said(term)
    if said is None or thing.reach is None or not thing.reach.speaks_of:
        return False
    is_contained = "everything" not in thing.reach.changes
    return all(_differs(said, labels, is_contained) for labels in thing.reach.speaks_of)


def _differs(said: frozenset[str], labels: frozenset[str], is_contained: bool) -> bool:
    """What happens to a Kraver can reach its Upgrades, unless the paragraph `is_contained`."""
    kinds = labelled(*said)
    mine = [family for family in _FAMILIES if family & kinds]
    its = [family for family in _FAMILIES if family & labels]
    if mine and its and not any(family in its for family in mine):
        return is_contained or "capital" in labels
    if {"friendly", "enemy"} <= said | labels and len(said & {"friendly", "enemy"}) == 1:
        return not said & labels & {"friendly", "enemy"}
    return any(f"bars_{status}" in labels for status in said & _STATUSES)


_SUBTYPES = frozenset({"barrier", "garrison_upgrade", "upgrade_nekthery", "kit_nekthery"})
_NOUNS = _SUBTYPES | {"kraver", "upgrade", "nekthery", "capital", "action", "whisper"}


def _said(term: Term) -> frozenset[str] | None:
    """The labels of a phrase that speaks of a kind of card in general."""
    sides = {"yours": "friendly", "theirs": "enemy"}
    if term.name in sides:
        return frozenset({sides[term.name]})
    said = description(term)
    if said is None or term.has("the") or term.has("near"):
        return None
    said -= {"amount", "each"}
    is_known = said <= _NOUNS | _STATUSES | KEYWORDS | {"friendly", "enemy"}
    return said if said and is_known else None
