"""Holds what a pair of brackets claims against the rulebook and the card."""

from collections.abc import Iterator, Sequence

from engine.kravestorm.vocabulary import CardDefinition
from scenario_dsl.games.kravestorm.printed.reminders import matching
from scenario_dsl.games.kravestorm.printed.reminders.meaning import Claim, Term, readings
from scenario_dsl.games.kravestorm.printed.reminders.rulebook import facts_by_verb
from scenario_dsl.games.kravestorm.printed.reminders.things import (
    STATUSES,
    Thing,
    labelled,
    mentioned,
    things_of,
)
from scenario_dsl.printed import Unreadable, Word, sentences

#: What a rule that always holds is about.
_ANYTHING = Thing(frozenset(), in_focus=False)
_STATUSES = frozenset(STATUSES.values())


def check(
    words: Sequence[Word], card: CardDefinition, earlier: CardDefinition | None = None
) -> None:
    """Raises `Unreadable` unless the words only restate the rules or the card as read so far.

    `earlier` is the card as it was before the paragraph that has the brackets.
    """
    things, on_card = things_of(card, earlier), mentioned(card)
    for sentence in sentences(words):
        doubts = []
        for claims in readings(sentence):
            doubt = _first_doubt(claims, things, on_card)
            if doubt is None:
                things = _named_in([term for c in claims for term in c.term.walk()], things)
                break
            doubts.append(doubt)
        else:
            why = "These brackets may add to the card: neither the rules nor its text say this."
            raise Unreadable(why, max(doubts, key=lambda word: word.start))


def _first_doubt(
    claims: Sequence[Claim], things: list[Thing], on_card: frozenset[str]
) -> Word | None:
    """Where the first claim starts that is not a known fact."""
    for claim in claims:
        said = list(claim.term.walk())
        if claim.heading:
            things = list(_explained(claim.heading, things, on_card))
        things = _named_in(_before_any_pronoun(said), things) + _in_general(said, on_card)
        things += _supposed(claim.term, things)
        if not things or not _is_fact(claim, things, on_card):
            return claim.word
        things = _named_in(said, things)
    return None


def _is_fact(claim: Claim, things: Sequence[Thing], on_card: frozenset[str]) -> bool:
    if claim.is_command:  # It must be what this card already does.
        things = [thing for thing in things if "generic" not in thing.labels]
    return any(
        matching.holds(term, fact, thing)
        for fact in facts_by_verb().get(claim.term.name, ())
        if not fact.unless & on_card
        for thing in (things if fact.needs else [_ANYTHING])
        for term in _forms(claim)
    )


def _forms(claim: Claim) -> list[Term]:
    """A command has the part `do`, and "you" as its doer if a fact asks for one."""
    name, parts = claim.term
    if not claim.is_command:
        return [claim.term]
    you = Term("who", (Term("you"),))
    return [Term(name, (*parts, Term("do"))), Term(name, (you, *parts, Term("do")))]


def _before_any_pronoun(said: list[Term]) -> list[Term]:
    places = (place for place, term in enumerate(said) if term.name in matching.PRONOUNS)
    return said[: next(places, len(said))]


def _named_in(said: Sequence[Term], things: Sequence[Thing]) -> list[Thing]:
    """A thing that has been named can then be called "it"."""
    return [
        thing._replace(in_focus=True) if any(matching.refers(t, thing) for t in said) else thing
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


def _in_general(said: Sequence[Term], on_card: frozenset[str]) -> list[Thing]:
    """What phrases such as "a Wasted Kraver" or "Effect Damage" bring up."""
    found = []
    for role in said:
        if role.name not in ("who", "what", "at", "of", "from") or not role.parts:
            continue
        term = role.parts[0]
        labels = matching.description(
            term._replace(parts=tuple(p for p in term.parts if p.name != "what"))
        )
        if labels is None or term.has("the") or term.has("near"):
            continue
        labels_said = labels
        if term.name in matching.KEYWORDS | matching.DEEDS:
            if (
                term.name in matching.KEYWORDS
                and term.name not in on_card
                and not term.has("plural")
            ):
                continue
            labels |= {"kraver"}
        if labels - {"each", "friendly", "enemy"} <= _GENERAL:
            found.append(Thing(labelled(*labels - {"each"}, "generic"), called=labels_said))
    return found


_GENERAL = (
    matching.KEYWORDS
    | matching.DEEDS
    | frozenset(
        """kraver attacker card permanent upgrade barrier garrison_upgrade nekthery upgrade_nekthery
        kit_nekthery action whisper capital effect_damage recoil roll status_roll ethos soma gamma
        deployment_ethos permanent_ethos attack_ethos defense_ethos side_effect nekthar unready
        effect attack""".split()  # noqa: SIM905
    )
)


def _supposed(claim: Term, things: Sequence[Thing]) -> list[Thing]:
    """The things as "if it is destroyed" or "while Wasted" supposes them to be."""
    found = []
    for thing in things:
        states = {matching.supposition(part, thing) for part in claim.parts if part.name == "when"}
        labels = (matching.KEYWORDS | matching.DEEDS).intersection(states)
        if labels - thing.labels:
            kept = thing.labels - _STATUSES if labels & _STATUSES else thing.labels
            found.append(thing._replace(labels=kept | labels, number=None))
    return found
