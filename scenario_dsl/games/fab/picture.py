"""What the picture of a board notes on a card, beside its figures and what it has gained."""

from engine.fab import Card, Game, properties
from engine.fab import vocabulary as v
from engine.fab.objects import Proxy, Seen


def remarks(game: Game, card: Card) -> list[str]:
    if not card.pile.in_play:
        is_shown = card.is_public and card.pile.name in ("Arsenal", "Deck", "Hand")
        frozen = properties.ruled(game, card, v.Rule.FROZEN)
        states = {"face-down": card.face_down, "face-up": is_shown, "frozen": frozen}
        return [state for state, holds in states.items() if holds]
    seen = properties.of(game, card)
    printed = (a.name for a in card.printed.abilities if isinstance(a, v.Keyword))
    lost = [f"has lost {keyword}" for keyword in printed if not seen.has(keyword)]
    names = [f"named {name}" for name in seen.names if name not in card.names()]
    return [*_part_in_combat(game, seen), *names, *lost]


def _part_in_combat(game: Game, seen: Seen) -> list[str]:
    if not (link := seen.link):
        return []
    if seen.card in link.defenders:
        return ["defends"]
    said = [f"attacks {link.target.card}" + " (now gone)" * (not link.target.exists)]
    if not isinstance(link.attack.card, Proxy):
        return said
    # A weapon or an ally stands for its attack, whose keywords may not be its own.
    abilities = properties.of(game, link.attack.card).abilities
    own = (a.name for a in abilities if isinstance(a, v.Keyword) and not seen.has(a.name))
    return said + [f"its attack has {keyword}" for keyword in dict.fromkeys(own)]
