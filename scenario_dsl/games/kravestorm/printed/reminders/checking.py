"""Holds what a pair of brackets claims against the rulebook and the card."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.kravestorm.vocabulary import CardDefinition
from scenario_dsl.games.kravestorm.printed.reminders import referring
from scenario_dsl.games.kravestorm.printed.reminders.labels import STATUSES, labelled, own_nouns
from scenario_dsl.games.kravestorm.printed.reminders.matching import holds
from scenario_dsl.games.kravestorm.printed.reminders.paraphrases import forms
from scenario_dsl.games.kravestorm.printed.reminders.parsing import is_known, parsable, readings
from scenario_dsl.games.kravestorm.printed.reminders.rulebook import facts_by_verb
from scenario_dsl.games.kravestorm.printed.reminders.terms import PRONOUNS, Claim, Term
from scenario_dsl.games.kravestorm.printed.reminders.things import Thing, mentioned, things_of
from scenario_dsl.printed import Unreadable, Word, sentences, with_name, words_of

#: What a rule that always holds is about.
_ANYTHING = Thing(frozenset(), in_focus=False)
_STATUSES = frozenset(STATUSES.values())


def check(
    words: Sequence[Word], card: CardDefinition, earlier: CardDefinition | None = None
) -> None:
    """Raises `Unreadable` unless the words only restate the rules or the card as read so far.

    `earlier` is the card as it was before the paragraph that has the brackets. A sentence passes
    if there is a way to read it in which every claim is a fact.
    """
    things, on_card = things_of(card, earlier), mentioned(card)
    for whole in sentences(words):
        for sentence in parsable(_with_own_name(whole, card)):
            claims = _true_reading(sentence, things, on_card)
            things = _named_in([term for each in claims for term in each.term.walk()], things)


def _true_reading(
    sentence: Sequence[Word], things: list[Thing], on_card: frozenset[str]
) -> Sequence[Claim]:
    doubts = []
    for claims in readings(sentence):
        doubt = _first_doubt(claims, things, on_card)
        if doubt is None:
            return claims
        doubts.append(doubt)
    why = "These brackets may add to the card: this is not known to be just a reminder."
    raise Unreadable(why, max(doubts, key=lambda word: word.start))


def _with_own_name(sentence: Sequence[Word], card: CardDefinition) -> Sequence[Word]:
    """On a Kraver, "this Kraver" is its name (31.5.1). On an Upgrade it is not."""
    for noun in sorted(own_nouns(card)):
        for name in (f"this {noun} card", f"this {noun}"):
            sentence = with_name(sentence, name, "~")
    for word in words_of(card.name):
        if not is_known(word):  # "Village Drummer" may call itself "the Drummer".
            for article in ("the", "this"):
                sentence = with_name(sentence, f"{article} {word.text}", "~")
    return sentence


def _first_doubt(
    claims: Sequence[Claim], things: list[Thing], on_card: frozenset[str]
) -> Word | None:
    """Where the first claim starts that is not a known fact."""
    for claim in claims:
        said = list(claim.term.walk())
        if claim.heading:
            things = list(_explained(claim.heading, things, on_card))
            if not things:
                return claim.word
        things = [*things, *referring.in_general(said, on_card)]
        things = _named_in([*_before_any_pronoun(claim.term)], things)
        things = list(dict.fromkeys([*things, *_supposed(claim.term, things)]))
        if not _is_fact(claim, things, on_card):
            return claim.word
        things = _named_in(said, things)
    return None


def _is_fact(claim: Claim, things: Sequence[Thing], on_card: frozenset[str]) -> bool:
    if claim.is_command:  # It must be what this card already does.
        things = [thing for thing in things if "generic" not in thing.labels]
    return any(
        holds(term, fact, thing)
        for term in forms(claim, things)
        for fact in facts_by_verb().get(term.name, ())
        if not fact.unless & on_card
        for thing in (things if fact.needs else [_ANYTHING])
    )


def _before_any_pronoun(claim: Term) -> Iterator[Term]:
    """A pronoun may also come first in a condition: "While it is Exhausted, this Upgrade ..."."""
    main = Term(claim.name, tuple(part for part in claim.parts if part.name != "when"))
    for term in (claim, main):
        yield from takewhile(lambda each: each.name not in PRONOUNS, term.walk())


def _named_in(said: Sequence[Term], things: Sequence[Thing]) -> list[Thing]:
    """A thing that has been named can then be called "it"."""
    return [
        thing._replace(in_focus=thing.in_focus or any(referring.names(t, thing) for t in said))
        for thing in things
    ]


def _explained(heading: Term, things: Sequence[Thing], on_card: frozenset[str]) -> Iterator[Thing]:
    """What "To Forecast 3, ..." or "With Mobile, ..." is about. The card must use the term."""
    figures = [part.name for part in heading.parts if part.name != "can"]
    for thing in things:
        if heading.name in thing.labels and set(figures) <= {thing.number, "1", "x"}:
            yield thing._replace(in_focus=True, number=figures[0] if figures else thing.number)
    if heading.name in on_card and not figures:
        yield Thing(labelled(heading.name, "kraver", "generic"))


def _supposed(claim: Term, things: Sequence[Thing]) -> Iterator[Thing]:
    """The things as "if it is destroyed" or "while Wasted" supposes them to be."""
    for thing in things:
        states = {referring.supposition(part, thing) for part in claim.parts if part.name == "when"}
        labels = (referring.KEYWORDS | referring.DEEDS).intersection(states)
        if labels - thing.labels:
            kept = thing.labels - _STATUSES if labels & _STATUSES else thing.labels
            yield thing._replace(labels=kept | labels, number=None)
