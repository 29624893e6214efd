"""What a scenario says of the rules in `demonstrates` and `ruling`, held against its trace and the
rulebook. A false claim is reported, and fails nothing.
"""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from engine.kernel import Card
from rules_text.books import is_rule
from rules_text.model import card_id, covers, holder, normalise
from scenario_dsl.loading import Scenario, script_lines
from scenario_dsl.running.exploration import Exploration

_INSIDE = r"\([a-z\d-]+\)"
_NUMBER = rf"\d+(?:\.\d+)*[a-z]?(?:{_INSIDE})?(?!\w|\.\d)"
_DOTTED = rf"(?=\d+[.(]\w){_NUMBER}"
_MORE = r"(?:,? (?:and|or|to) |, |\s?[-–]\s?)"
#: A number that could be an amount, such as 2 or 1.5, is a rule only where the words say so.
_IN_WORDS = re.compile(
    rf"\b(?:version|edition|v) ?{_NUMBER}|\b\d\d?\.\d\d?\.\d{{4}}\b"
    rf"|(?:\b(?:rules|sections) |(?<=§§)\s?)(?P<list>{_NUMBER}(?:{_MORE}{_NUMBER})*)"
    rf"|(?:\b(?:rule|section|cr) ?|§ ?)(?P<cued>{_NUMBER}(?:{_MORE}{_DOTTED})*)"
    rf"|(?:\b(?:see|per|under) |[(\[])(?P<aside>{_DOTTED}(?:{_MORE}{_DOTTED})*)"
    rf"|(?<![\w.])(?=\d+(?:\.\d+\.\d|\.\d+[a-z]\b|(?:\.\d+)?{_INSIDE}))(?P<plain>{_NUMBER})"
    r"|(?<![\w.-])(?P<note>[a-z][a-z\d-]*\(\d+\))",
    re.IGNORECASE,
)


class FalseClaim(NamedTuple):
    line: int
    rule: str
    message: str


def shown(exploration: Exploration) -> list[str]:
    """Those of the rules and notes that its scenario claims to demonstrate which it does."""
    return [rule for rule in exploration.scenario.demonstrates if _shows(exploration, rule)]


def false_claims(scenario: Scenario, demonstrated: Container[str]) -> list[FalseClaim]:
    found = [
        FalseClaim(scenario._lines[rule], rule, _not_shown(rule))
        for rule in dict.fromkeys(scenario.demonstrates)
        if rule not in demonstrated
    ]
    found += [
        FalseClaim(
            scenario._lines["ruling"], rule, f"The ruling names {rule}, but there is no such rule."
        )
        for rule in dict.fromkeys(rules_named(scenario.game, scenario.ruling or ""))
        if not is_rule(scenario.game, rule)
    ]
    return sorted(found)


def rules_named(game: str, text: str) -> Iterator[str]:
    for match in _IN_WORDS.finditer(text):
        if match["note"]:
            if "-" in match[0] or is_rule(game, holder(match[0].lower())):  # Not "pierce(2)".
                yield match[0].lower()
        elif match.lastgroup:
            yield from map(normalise, re.findall(_NUMBER, match[match.lastgroup].lower()))


def _is_note(rule: str) -> bool:
    return rule[0].isalpha() and not rule.startswith("glossary")


def _not_shown(rule: str) -> str:
    why = (
        "no step, action or expectation is about that card"
        if _is_note(rule)
        else "its trace never cites that rule"
    )
    return f"It says that it demonstrates {rule}, but {why}."


def _shows(exploration: Exploration, rule: str) -> bool:
    """Many notes say what a card does not do, which no step cites. So it is enough that a step,
    a line of the script or an expectation is about the card.
    """
    if not _is_note(rule):
        return any(covers(rule, cited) for cited in exploration.cited)
    card = holder(rule)
    return card in map(holder, exploration.cited) or _names(card, _texts(exploration))


def _texts(exploration: Exploration) -> Iterator[str]:
    yield from (line.text for line in script_lines(exploration.scenario))
    for step in (step for run in exploration.runs for step in run.trace.steps):
        yield step.text
        # A step calls a card by its label, if it has one.
        cards = (fact for fact in step.note.facts.values() if isinstance(fact, Card))
        yield from (name for card in cards for name in card.names())


def _names(card: str, texts: Iterable[str]) -> bool:
    name = re.compile(rf"(?:^|-){re.escape(card)}(?:s|ed)?(?:-|$)")
    return any(name.search(card_id(text)) for text in texts)
