"""What the deck rules say of cards of unknown type must hold whatever the types turn out to be."""

import random
from collections import Counter
from itertools import product

from engine.kravestorm.deck_building import Copies, check
from engine.kravestorm.vocabulary import CardType

KRAVER, WHISPER, NEKTHERY = TYPES = CardType.KRAVER, CardType.WHISPER, CardType.NEKTHERY


def by_the_book(cards, types):
    """6.2.2 to 6.2.6, for a deck of the right size whose types are all known."""
    main, both = Counter(), Counter()
    for card, kind in zip(cards, types, strict=True):
        if card.main + card.side > {KRAVER: 2, WHISPER: 1, NEKTHERY: 99}[kind]:
            return "illegal"
        main[kind] += card.main
        both[kind] += card.main + card.side
    if main[WHISPER] > 3 or main[NEKTHERY] > 18:
        return "illegal"
    return "open" if both[WHISPER] > 3 or both[NEKTHERY] > 18 else "legal"


def test_a_verdict_holds_for_every_type_that_the_cards_may_have():
    dice, seen = random.Random(1), Counter()
    for _ in range(1500):
        cards = []
        for number in range(5):
            types = dice.sample(TYPES, dice.choice([1, 1, 2, 3]))
            main = dice.choice([0, 1, 1, 2, 9] if NEKTHERY in types else [0, 1, 1, 1])
            side = dice.choice([0, 0, 0, 1]) if main else 1
            cards.append(Copies(f"Card {number}", frozenset(types), main, side))
        rest = 50 - sum(card.main for card in cards)
        found = check(cards + [Copies(f"K{n}", frozenset({KRAVER}), 1) for n in range(rest)])
        possible = {by_the_book(cards, types) for types in product(*(c.types for c in cards))}
        said = "illegal" if found.faults else "asks" if found.doubts else None
        said = said or ("open" if found.gaps else "legal")
        seen[said] += 1
        assert said == "asks" or possible == {said}, cards
        assert said != "asks" or possible != {"legal"}, cards
    assert min(seen[said] for said in ("illegal", "asks", "open", "legal")) >= 5
