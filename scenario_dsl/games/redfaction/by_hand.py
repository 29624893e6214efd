"""Red Faction's cards with their text ignored, and what a judge then does by hand."""

from dataclasses import replace

from engine import redfaction as r
from engine.kernel import IgnoredText, Unread, parts_of
from engine.redfaction import vocabulary as v
from scenario_dsl.syntax import ByHandLine
from scenario_dsl.table import ByHandLines, Template

_RESOLVING = (v.CardType.EVENT, v.CardType.INTERRUPT)
_LINES = {v.CardType.CHARACTER: "targets: …", v.CardType.NANO: "text: …"}


def without_text(
    card: v.CardDefinition, *, all_of_it: bool, keeps_keywords: bool
) -> v.CardDefinition:
    kept = [] if all_of_it else [each for each in card.abilities if not isinstance(each, Unread)]
    if card.type in _RESOLVING:
        kept.append(v.Triggered(v.Timing.EFFECT, IgnoredText()))
    return replace(card, abilities=tuple(kept))


def _is_character(card: r.Card) -> bool:
    return card.pile.in_play and card.printed.type is v.CardType.CHARACTER


def _is_room(card: r.Card) -> bool:
    return card.pile.in_play and card.printed.type is v.CardType.ROOM


def _changing(stat: v.Stat) -> tuple[Template, ...]:
    fits, name = (_is_room, stat) if stat is v.Stat.CHECK else (_is_character, stat.upper())
    return tuple(
        Template(f"{verb} {name} this round", f"{{it}} gets {sign}{{n}} {stat} this round", fits)
        for verb, sign in (("Raise", "+"), ("Lower", "-"))
    )


class RedFactionByHand(ByHandLines):
    game: r.Game
    action_class = r.ByHand
    templates = (
        Template("Deal damage", "deal {n} damage to {it}", _is_character),
        Template("Heal", "heal {it} by {n}", _is_character),
        Template("Destroy", "destroy {it}", lambda card: card.pile.in_play),
        Template(
            "Move to the front", "move {it} to the front", lambda c: _is_room(c) or _is_character(c)
        ),
        Template(
            "Move to the back", "move {it} to the back", lambda c: _is_room(c) or _is_character(c)
        ),
        *(each for stat in v.Stat if stat is not v.Stat.DAMAGE for each in _changing(stat)),
        Template("Draw", "{it} draws {n}"),
        Template("Discard", "{it} discards {n}"),
    )

    def is_personal(self, line: ByHandLine) -> bool:
        parts = parts_of(line.then)
        return any(isinstance(part, v.Phrase | v.May) or part is v.Named.YOU for part in parts)

    def controller(self, card: r.Card) -> object:
        """A character is nobody's, in whoever's base it stands."""
        is_character = card.printed.type is v.CardType.CHARACTER
        return None if is_character else card.played_by or card.holder

    def is_in_an_attack(self) -> bool:
        return self.game.attack is not None and self.game.attack.room is not None

    def rewording(self, card: v.CardDefinition, paragraph: str, mode: int | None) -> str:
        return _LINES.get(card.type, "effect: …")
