"""A Kraver in play that becomes a copy of another, or has a copy of its Ethos (3.5.6)."""

from dataclasses import replace

from engine.kernel import CannotRule, Undetermined
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import subjects
from engine.kravestorm.events import Question
from engine.kravestorm.state import Effect, Game, GameObject
from engine.kravestorm.vocabulary import SOMA, Kind, object_kinds


def original(game: Game, effect: Effect, text: v.Copies) -> GameObject:
    """The one Kraver to copy, in whichever zone."""
    cards = subjects.cards(game, effect, text.original, "copy")
    if any(card.is_unknown for card in cards):
        raise CannotRule(f"{effect} copies an unknown card. Name it on the board.")
    if not (kravers := subjects.of_kind(game, cards, "copy", object_kinds.ANY_KRAVER)):
        raise Undetermined("a Kraver to copy")
    card = subjects.only_one(game, effect, kravers, "copy")
    card.definition.require_read()
    return card


def as_a_copy(game: Game, card: GameObject, of: GameObject, text: v.Copies) -> v.CardDefinition:
    own, theirs = card.definition, of.definition
    if not text.ethos_only:
        return theirs
    kept = [ability for ability in own.abilities if not _is_ethos(ability)]
    keywords = own.keywords & SOMA
    has_ethos = len(kept) < len(own.abilities) or keywords != own.keywords
    if has_ethos and game.reads_otherwise(Question.COPIED_ETHOS):
        kept, keywords = list(own.abilities), own.keywords
    abilities = (*kept, *filter(_is_ethos, theirs.abilities))
    return replace(own, abilities=abilities, keywords=keywords | (theirs.keywords - SOMA))


def _is_ethos(ability: v.Ability) -> bool:
    on_being_played = object_kinds.works_out_of_play(ability, Kind.KRAVER_CARD)
    return not (on_being_played or isinstance(ability, v.SideEffect))
