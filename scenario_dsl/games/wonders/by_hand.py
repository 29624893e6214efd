"""Wonders' cards with their text ignored, and what a judge then does by hand."""

from dataclasses import replace

from engine import wonders as w
from engine.kernel import IgnoredText, Unread, parts_of
from engine.wonders import vocabulary as v
from scenario_dsl.syntax import ByHandLine
from scenario_dsl.table import ByHandLines, Template

#: These leave a choice to the player whose effect it is, or mean that player.
_PERSONAL = (v.Phrase, v.May, v.StartAttack, v.PlayCard, v.TookLastTurn)
_OWN_WORDS = (v.Named.YOU, v.Named.OPPONENT, v.Named.TOP_CARD, v.Nearby.ADJACENT)


def without_text(
    card: v.CardDefinition, *, all_of_it: bool, keeps_keywords: bool
) -> v.CardDefinition:
    kept = [] if all_of_it else [each for each in card.abilities if not isinstance(each, Unread)]
    if card.type is v.CardType.SPELL:
        kept.append(v.SpellEffect(IgnoredText()))
    if all_of_it and not keeps_keywords:
        card = replace(card, keywords=frozenset(), undefined=())
    return replace(card, abilities=tuple(kept))


def _in_a_realm(card: w.Card) -> bool:
    return card.pile.in_play


def _is_fighter(card: w.Card) -> bool:
    return card.pile.in_play and card.is_wonder


class WondersByHand(ByHandLines):
    game: w.Game
    action_class = w.ByHand
    templates = (
        Template("Destroy", "destroy {it}", _in_a_realm),
        Template("Return to hand", "return {it}", lambda card: card.zone is not v.Zone.HAND),
        Template("Move to a realm", "move {it} to realm {n}", _in_a_realm),
        Template("Tap", "tap {it}", _in_a_realm),
        Template("Untap", "untap {it}", _in_a_realm),
        Template("Nullify this round", "nullify {it} this round", _in_a_realm),
        Template("Put +1 counters", "put {n} x +1 counters on {it}", _in_a_realm),
        Template("Put -1 counters", "put {n} x -1 counters on {it}", _in_a_realm),
        Template("Raise power this round", "{it} gets +{n} power this round", _is_fighter),
        Template("Lower power this round", "{it} gets -{n} power this round", _is_fighter),
        Template("Draw", "{it} draws {n}"),
        Template("Discard", "{it} discards {n}"),
        Template("Gain energy", "{it} gains {n} energy"),
        Template("Gain actions", "{it} gains {n} actions"),
    )

    def is_personal(self, line: ByHandLine) -> bool:
        parts = parts_of(line.then)
        return any(isinstance(part, _PERSONAL) or part in _OWN_WORDS for part in parts)

    def is_in_an_attack(self) -> bool:
        return self.game.battles > 0

    def rewording(self, card: v.CardDefinition, paragraph: str, mode: int | None) -> str:
        if card.type is v.CardType.SPELL:
            return "effect: …"
        moments = (each.lower() for each in v.Moment if each is not v.Moment.SEIZE)
        return f"{next((m for m in moments if m in paragraph.lower()), 'text')}: …"
