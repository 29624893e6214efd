"""Kravestorm's cards with their text ignored, and what a judge then does by hand."""

import re
from dataclasses import replace
from typing import Any

from engine.kernel import Ability, IgnoredText, Instruction, Unread, parts_of
from engine.kravestorm import Game
from engine.kravestorm import vocabulary as v
from engine.kravestorm.actions import ByHand
from engine.kravestorm.state import Effect, GameObject
from engine.kravestorm.vocabulary import CardDefinition, CardType, Verb, Zone
from scenario_dsl.games.kravestorm.card_text import BoardCard
from scenario_dsl.syntax import ByHandLine, Ref
from scenario_dsl.table import ByHandLines, Template

_HEADING = re.compile(
    r"(?:deployment|attack|defense|permanent) ethos|side effect|additional cost|soma\b"
)
#: The instructions that do the same whoever's effect they are, once their objects are named.
_IMPERSONAL = (v.Group, v.Deal, v.Turn, v.Apply, v.Move)
_IMPERSONAL_VERBS = (
    *(Verb.BURY, Verb.DESTROY, Verb.HEAL, Verb.LOSE_HP, Verb.NEGATE, Verb.REMOVE, Verb.RETURN),
    *(Verb.BURN, Verb.DISCARD, Verb.DRAW, Verb.FLIP, Verb.REVEAL, Verb.SHUFFLE),
    *(Verb.SET_HP, Verb.PROGRESS, Verb.REGRESS),
)


def without_text(
    card: CardDefinition, *, all_of_it: bool, keeps_keywords: bool, ends_unread: bool
) -> CardDefinition:
    """`ends_unread` says that what is ignored comes after the rest of an Action's effect."""
    kept = [] if all_of_it else [each for each in card.abilities if not isinstance(each, Unread)]
    if card.type in (CardType.ACTION, CardType.WHISPER):
        kept = _with_ignored_modes(card, kept, all_of_it=all_of_it, last=ends_unread)
    elif card.type is CardType.CAPITAL and not any(getattr(a, "gamma", False) for a in kept):
        kept.append(v.Activated(v.Costs(), IgnoredText(), gamma=True))  # It has one (26.1.2).
    if all_of_it:
        keywords = card.keywords if keeps_keywords else frozenset()
        card = replace(card, keywords=keywords, additional_costs=v.Costs())
    return replace(card, abilities=tuple(kept))


def _with_ignored_modes(
    card: CardDefinition, kept: list[Ability], *, all_of_it: bool, last: bool
) -> list[Ability]:
    read = {mode.number: mode.then for mode in kept if isinstance(mode, v.Mode)}
    ignored = {unread.mode for unread in card.text(Unread) if unread.mode}
    if all_of_it:
        ignored = {mode.number for mode in card.text(v.Mode)}
    if not ignored:
        # Nothing says which box the text is in.
        ignored = set(read) or ({1, 2} if card.type is CardType.WHISPER else {1})
    effects: dict[int, Instruction] = dict(read)
    for number in ignored:
        parts = (read[number], IgnoredText()) if number in read else (IgnoredText(),)
        effects[number] = v.Group(parts if last else parts[::-1])
    others = [ability for ability in kept if not isinstance(ability, v.Mode)]
    return [*others, *(v.Mode(effects[number], number) for number in sorted(effects))]


def _has_hp(card: GameObject) -> bool:
    return card.in_play and card.has_hp


def _is_permanent(card: GameObject) -> bool:
    return card.in_play and card.definition.type in v.PERMANENTS


def _is_kraver(card: GameObject) -> bool:
    return card.in_play and card.is_kraver


def _turns(card: GameObject) -> bool:
    return card.in_play and not card.is_capital


def _moves(card: GameObject) -> bool:
    return _is_permanent(card) or card.zone in (Zone.HAND, Zone.DECK, Zone.DISCARD)


class KravestormByHand(ByHandLines):
    game: Game
    action_class = ByHand
    templates = (
        Template("Deal damage", "deal {n} damage to {it}", _has_hp),
        Template("Heal", "heal {it} by {n}", _has_hp),
        Template("Lose HP", "{it} loses {n} hp", _has_hp),
        Template("Set HP", "set the hp of {it} to {n}", _has_hp),
        Template("Destroy", "destroy {it}", _is_permanent),
        Template("Bury", "bury {it}", _moves),
        Template(
            "Return to Hand", "return {it}", lambda c: _is_permanent(c) or c.zone is Zone.DISCARD
        ),
        Template("Put on top of its Deck", "move {it} to the top of the deck", _moves),
        Template("Ready", "ready {it}", _turns),
        Template("Exhaust", "exhaust {it}", _turns),
        Template("Waste", "waste {it}", _is_permanent),
        Template("Overdose", "overdose {it}", _is_permanent),
        Template("Raise attack this turn", "{it} gets +{n} attack this turn", _is_kraver),
        Template("Lower attack this turn", "{it} gets -{n} attack this turn", _is_kraver),
        Template("Raise maximum HP this turn", "{it} gets +{n} max hp this turn", _has_hp),
        Template("Draw", "{it} draws {n}"),
        Template("Discard", "{it} discards {n}"),
        Template("Burn", "{it} burns {n}"),
    )

    def is_personal(self, line: ByHandLine) -> bool:
        return any(map(_is_personal, parts_of(line.then)))

    def is_in_an_attack(self) -> bool:
        return bool(self.game.windows) and self.game.windows[-1].event is self.game.attack

    def rewording(self, card: CardDefinition, paragraph: str, mode: int | None) -> str:
        if heading := _HEADING.search(paragraph[:30].lower()):
            return f"{heading[0]}: …"
        if paragraph.lower().startswith("attach"):
            return "attaches to: …"
        if mode and card.type is CardType.WHISPER:
            return f"mode {mode}: …"
        if card.type is CardType.CAPITAL and "gamma" in paragraph.lower():
            return "gamma: …"
        if card.type in (CardType.ACTION, CardType.WHISPER):
            return "effect: …"
        return "permanent ethos: …" if card.type is CardType.KRAVER else "text: …"

    def meaning(self, line: ByHandLine, word: BoardCard, ref: Ref) -> Any:
        """A card that is negated or copied stands for its pending effect, if it has one."""
        deeds = (part for part in parts_of(line.then) if isinstance(part, v.Do))
        if any(do.subject is word and do.verb in (Verb.NEGATE, Verb.COPY) for do in deeds):
            for event in reversed(self.game.pending_events):
                if isinstance(event, Effect) and self.names.means(ref, event.source):
                    return event
        if word.zone:
            return self.names.thing(ref, lambda card: card.zone is word.zone)
        return super().meaning(line, word, ref)


def _is_personal(part: object) -> bool:
    if isinstance(part, v.Do):
        return part.verb not in _IMPERSONAL_VERBS
    if isinstance(part, Instruction):
        return not isinstance(part, _IMPERSONAL)
    if isinstance(part, v.Named):
        return part not in (v.Named.IT, v.Named.THE_ATTACK, v.Named.THE_ATTACKER, v.Named.THE_ROLL)
    return isinstance(part, v.Phrase | v.Next) and not isinstance(part, BoardCard)
