"""Checks a Kravestorm deck list: reads it, puts it to the engine, and words what comes back."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from engine.kernel import Note, sentence
from engine.kravestorm import DECK_SIZE, KIT_SIZE, MOST_IN_SIDEBOARD, Copies, Doubt, deck_rules
from scenario_dsl.decklists import (
    Answer,
    Decider,
    DeckReport,
    ListedCard,
    ListedPart,
    Question,
    Remark,
    in_quotes,
    readings,
)
from scenario_dsl.games.kravestorm import deck_types
from scenario_dsl.games.kravestorm.deck_terms import KIT, MAIN, SIDE, TERMS
from scenario_dsl.games.kravestorm.deck_types import PLURALS, Named, Pool
from scenario_dsl.syntax.parser import Parser


def check(text: str, known_cards: Mapping[str, str], parser: Parser) -> DeckReport:
    source = "the list and the card pool give" if known_cards else "the list gives"
    judge = partial(_judged, Pool(known_cards, parser), source)
    return readings.check(text, TERMS, known_cards, judge)


def _judged(pool: Pool, source: str, deck: readings.DeckList, decider: Decider) -> DeckReport:
    named, disagreements = deck_types.gather(deck, pool, decider)
    ruled_out = list(deck_types.rule_out(named, deck))
    found = deck_rules.check([card.copies() for card in named.values()])
    parts = [_part(title, named) for title in (MAIN, SIDE, KIT)]
    return DeckReport(
        faults=[_remark(named, *fault) for fault in found.faults],
        questions=[_question(named, doubt) for doubt in found.doubts],
        unsettled=[_remark(named, *gap) for gap in found.gaps],
        assumed=[
            *ruled_out,
            Remark(f"The cards exist, with the names and types that {source}.", ("7.2.1", "7.2.2")),
            *(_remark(named, *premise) for premise in found.premises),
        ],
        notes=[*disagreements, *_missing_headings(*(part.count for part in parts))],
        parts=[part for part in parts if part.cards],
    )


def _remark(named: Mapping[str, Named], note: Note, cards: Sequence[Copies]) -> Remark:
    lines = (e.card.line.number for card in cards for e in named[card.name].entries)
    return Remark(sentence(note), note.rules, tuple(sorted(lines)))


def _question(named: Mapping[str, Named], doubt: Doubt) -> Question:
    singular = doubt.type.removeprefix("Upgrade-")
    if doubt.single:
        name = doubt.cards[0].name
        answers = [
            Answer("Yes", f"{in_quotes(name)} is a {singular}"),
            Answer("No", f"{in_quotes(name)} is not a {singular}"),
        ]
        return Question(
            f"Is {name} a {singular}?", _remark(named, doubt.note, doubt.cards), answers
        )
    plural = PLURALS[doubt.type]
    answers = [Answer(card.name, f"{in_quotes(card.name)} is a {singular}") for card in doubt.cards]
    why = _remark(named, doubt.note, ())
    return Question(f"Which of these are {plural}?", why, answers, f"No other {plural}")


def _part(title: str, named: Mapping[str, Named]) -> ListedPart:
    cards = []
    for card in named.values():
        if lines := [entry.card for entry in card.entries if card.part_of(entry) == title]:
            known = str(min(card.types)) if len(card.types) == 1 else None
            count, numbers = sum(c.copies for c in lines), tuple(c.line.number for c in lines)
            cards.append(ListedCard(card.name, count, known, numbers))
    return ListedPart(title, sum(card.count for card in cards), cards)


def _missing_headings(main: int, side: int, kit: int) -> Iterator[Remark]:
    if not side and DECK_SIZE < main <= DECK_SIZE + MOST_IN_SIDEBOARD:
        yield Remark(
            f"If some of these cards are a sideboard, put “{SIDE}” above them.", ("5.1.3.1",)
        )
    if kit < KIT_SIZE and main + kit == DECK_SIZE + KIT_SIZE:
        yield Remark(f"If the Kit is among these cards, put “{KIT}” above it.", ("6.1.3",))
