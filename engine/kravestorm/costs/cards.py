"""Costs that are paid with cards, such as “bury a friendly Kraver” (12.3.3, 12.3.6)."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeGuard

from engine.kernel import CannotRule, Note, Pick, Undetermined
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Ask, Flow, Gap, Question, Why
from engine.kravestorm.queries import (
    amounts,
    descriptions,
    legality,
    matching,
    selection,
    values,
)
from engine.kravestorm.rules import status, zones
from engine.kravestorm.state import Effect, Game, GameObject, Player
from engine.kravestorm.vocabulary import Decree, Position, Quantifier, Verb

Cards = tuple[GameObject, ...]
#: A card with the position that a cost turns it to or, with None, a card that a cost gives up.
#: No two parts of one cost can use a card in the same way.
Use = tuple[GameObject, Position | None]
Uses = frozenset[Use]


@contextmanager
def paid_by(effect: Effect, player: Player) -> Iterator[None]:
    """In a cost, “you” and “friendly” are seen from whoever pays."""
    controller, effect.controller = effect.controller, player
    try:
        yield
    finally:
        effect.controller = controller


def _describes(selector: v.Selector) -> TypeGuard[v.Phrase]:
    return isinstance(selector, v.Phrase) and not isinstance(selector, v.Particular)


@dataclass
class Claim:
    """One cost, and the cards that could meet it."""

    text: v.Payable
    able: list[GameObject] = field(default_factory=list)
    least: int = 0
    most: int = 0
    #: The cards that fit its words and cannot meet it, each with the reasons.
    unable: dict[GameObject, list[Note]] = field(default_factory=dict)
    #: A request to name unknown cards that might meet it.
    unknown: str | None = None
    #: Why it cannot be met, whichever cards are chosen.
    reasons: list[Note] = field(default_factory=list)
    #: The cards that the player has already said they pay with.
    named: Cards = ()
    #: What it needs, in words.
    wanted: str = ""

    @property
    def quantifier(self) -> Quantifier | None:
        """None if its cards are named outright."""
        subject = self.text.subject
        return subject.quantifier if _describes(subject) else None

    @property
    def verb(self) -> str:
        text = self.text
        return v.TURNING_VERBS[text.position] if isinstance(text, v.Turn) else v.verb_of(text)

    def uses(self, cards: Sequence[GameObject]) -> Uses:
        if isinstance(self.text, v.Turn):
            return frozenset((card, self.text.position) for card in cards)
        return frozenset((card, None) for card in cards if v.gives_up(self.text))

    def accepts(self, card: GameObject) -> bool:
        """Take a card that the player has named, if it will serve."""
        is_a_choice = self.quantifier is not Quantifier.RANDOM
        if not (is_a_choice and card in self.able and len(self.named) < self.most):
            return False
        self.named += (card,)
        return True

    def free(self, taken: Uses) -> list[GameObject]:
        return [card for card in self.able if taken.isdisjoint(self.uses([card]))]

    def shortfall(self, taken: Uses) -> list[Note]:
        has = len(self.free(taken))
        if has >= self.least:
            return []
        if self.unknown:
            raise CannotRule(self.unknown)
        stuck = [why for reasons in self.unable.values() for why in reasons]
        event = Why.TOO_FEW_TO_PAY if has else Why.NONE_TO_PAY
        facts = {"verb": self.verb, "count": self.least, "wanted": self.wanted}
        return [event("12.3.3", has=has, **facts), *stuck]


def claim(game: Game, effect: Effect, text: v.Payable, card: GameObject) -> Claim:
    """`card` is what is being paid for."""
    if isinstance(text, v.Do) and text.verb is Verb.DISCARD and not text.discards_its_subject:
        text = v.from_hand(Verb.DISCARD, text.amount)
    try:
        return _claim(game, effect, text, card)
    except Undetermined as missing:
        return Claim(text, reasons=[Why.COST_UNDETERMINED("12.3.3 1.7", what=missing.why)])


def _claim(game: Game, effect: Effect, text: v.Payable, paid_for: GameObject) -> Claim:
    subject = text.subject
    if isinstance(text, v.Do) and text.verb is Verb.BURN:
        return Claim(text, reasons=_short_deck(game, effect, subject, text.amount))
    if isinstance(subject, v.Phrase) and subject.quantifier is Quantifier.TOP:
        whose = subject.whose or v.Named.YOU
        return Claim(text, reasons=_short_deck(game, effect, whose, subject.count))
    cards, unknown = _candidates(game, effect, subject, paid_for)
    why_not = {card: _cannot_serve(game, effect, text, card) for card in cards}
    found = Claim(text, [card for card in cards if not why_not[card]], unknown=unknown)
    found.unable = {card: reasons for card, reasons in why_not.items() if reasons}
    if _describes(subject):
        found.wanted = descriptions.describe(effect, subject)
    if isinstance(subject, v.Phrase) and subject.quantifier is not Quantifier.ALL:
        found.most = max(0, amounts.amount(game, effect, subject.count))
        found.least = 0 if subject.up_to else found.most
        return found
    found.least = found.most = len(found.able)
    found.wanted = found.wanted or "card"
    for card, reasons in found.unable.items():
        found.reasons.append(Why.COST_IMPOSSIBLE("12.3.3", card=card, reasons=reasons))
    if not cards and not _describes(subject):
        found.reasons.append(Why.NOTHING_TO_PAY_WITH("12.3.3", verb=found.verb))
    return found


def _short_deck(game: Game, effect: Effect, whose: v.Selector, count: v.Amount) -> list[Note]:
    needed = amounts.amount(game, effect, count)
    return [
        Why.DECK_TOO_SMALL("12.3.3", player=player, count=needed, has=len(player.deck))
        for player in map(state.player_of, matching.matching(game, effect, whose))
        if len(player.deck) < needed
    ]


def _candidates(
    game: Game, effect: Effect, subject: v.Selector, paid_for: GameObject
) -> tuple[list[GameObject], str | None]:
    if not _describes(subject):
        meant = (selection.followed(effect, t) for t in matching.matching(game, effect, subject))
        return [c for c in map(state.capital_for, meant) if isinstance(c, GameObject)], None
    things, unknown = matching.candidates(game, effect, subject)
    cards = [
        card
        for card in map(state.capital_for, things)
        if isinstance(card, GameObject) and (card.in_play or card is not paid_for)
        if selection.can_be_taken(game, None, card)
    ]
    own = [card for card in cards if card.controller is effect.controller]
    says_whose = subject.side or subject.whose or subject.quantifier is Quantifier.ALL
    if says_whose or own == cards or game.reads_otherwise(Question.COST_WHOSE_CARDS):
        return cards, unknown
    return own, unknown


def _cannot_serve(game: Game, effect: Effect, text: v.Payable, card: GameObject) -> list[Note]:
    """Why doing this to a card would not be doing it in full."""
    verb = v.verb_of(text)
    if card.became:
        return [Why.NEW_OBJECT("9.1.4", card=card, zone=card.zone)]
    if verb is Verb.REVEAL:
        return []
    if verb is Verb.DISCARD:
        return legality.not_in_hand(card.controller, card, "3.5.10")
    if not card.in_play and (verb is Verb.DESTROY or not v.gives_up(text)):
        return [Why.NOT_IN_PLAY("2.2", card=card)]
    if isinstance(text, v.Turn):
        return _cannot_turn(game, card, text.position)
    if isinstance(text, v.Deal) or (isinstance(text, v.Do) and verb is Verb.LOSE_HP):
        return _cannot_be_harmed(game, card, amounts.amount(game, effect, text.amount), text)
    removal = zones.REMOVALS[text.zone if isinstance(text, v.Move) else text.verb]
    if card.zone is removal.zone:
        return [Why.IS_THERE("2.2", card=card, zone=card.zone)]
    return zones.cannot_leave(game, card, removal)


def _cannot_turn(game: Game, card: GameObject, position: Position) -> list[Note]:
    if card.is_capital or (position.quarter_turns > 1 and not card.can_be_wasted):
        return [Why.HAS_NO_SUCH_POSITION("34.8", card=card, position=position)]
    readying = position is Position.READY
    if card.is_ready if readying else card.position.quarter_turns >= position.quarter_turns:
        return [Why.NOT_READY("19.2.2", card=card, position=card.position)]
    return status.BeforeTurning(game, [card]).forbidden.get((card, position), [])


def _cannot_be_harmed(game: Game, card: GameObject, amount: int, text: v.Payable) -> list[Note]:
    is_damage = isinstance(text, v.Deal)
    if not card.has_hp or (card.hp < amount and not is_damage):
        return [Why.LACKS_THE_HP("12.3.3", card=card, amount=amount)]
    decree = Decree.CANNOT_BE_DEALT_DAMAGE if is_damage else Decree.CANNOT_LOSE_HP
    return values.forbidden(game, card, decree) if amount else []


class _Paying(Pick[GameObject]):
    """Cards for one cost, which must leave the rest of the cost payable."""

    rest: Callable[[Cards], list[Note]]

    def options(self) -> Iterator[Cards]:
        return (cards for cards in super().options() if not self.rest(cards))

    def objections(self, answer: Cards) -> list[Note]:
        return super().objections(answer) or self.rest(answer)


@dataclass
class Claims:
    """All the parts of a cost that are paid with cards."""

    game: Game
    effect: Effect
    parts: list[Claim]
    #: Why the rest of the cost cannot be paid once cards are spoken for in these ways.
    rest: Callable[[Uses], list[Note]]

    def name(self, card: GameObject, verb: Verb | None = None) -> list[Note]:
        """Put a card that the player has named toward a part, or say why it serves for none."""
        parts = [part for part in self.parts if verb in (None, v.verb_of(part.text))]
        if any(card not in part.named and part.accepts(card) for part in parts):
            return []
        stuck = [why for part in parts for why in part.unable.get(card, [])]
        return [Why.NOT_WANTED("12.3.3", card=card), *stuck]

    def each_alone(self, taken: Uses) -> list[Note]:
        return [why for part in self.parts for why in part.reasons or part.shortfall(taken)]

    def together(self, taken: Uses, first: int = 0) -> list[Note]:
        """Why no choice of cards meets the parts from `first` on, and then the rest."""
        if first == len(self.parts):
            return self.rest(taken)
        part = self.parts[first]
        reasons = part.shortfall(taken)
        for cards in () if reasons else Pick.options(self._decision(first, taken)):
            found = self.together(taken | part.uses((*part.named, *cards)), first + 1)
            if not found:
                return []
            reasons = reasons or found
        return reasons

    def _decision(self, place: int, taken: Uses) -> _Paying:
        part = self.parts[place]
        about = Ask.COST("12.3.6 12.3.5", wanted=part.wanted, verb=part.verb)
        free = [card for card in part.free(taken) if card not in part.named]
        decision = _Paying(self.effect.controller, about, free, state.likeness)
        decision.least = max(0, part.least - len(part.named))
        decision.most = 0 if part.named and not decision.least else part.most - len(part.named)
        decision.why_not = lambda card: part.unable.get(card) or legality.being_played(card)
        decision.rest = lambda cards: self.together(
            taken | part.uses((*part.named, *cards)), place + 1
        )
        return decision

    def choose(self, taken: Uses) -> Uses:
        """Have the player settle the cards for each part, but for those that luck picks."""
        for place, part in enumerate(self.parts):
            if part.quantifier in (None, Quantifier.ALL):
                part.named = tuple(part.able)
            elif part.quantifier is not Quantifier.RANDOM:
                decision = self._decision(place, taken)
                decision.unknown = part.unknown
                if decision.most and (decision.items or part.unknown):
                    part.named += self.game.ask(decision)
            taken |= part.uses(part.named)
        return taken

    def pay(self, *, giving_up: bool) -> None:
        """Pay the parts that give cards up, or else the others."""
        for part in self.parts:
            if v.gives_up(part.text) is giving_up and not self.effect.controller.lost:
                with self.game.under(Flow.AS_A_COST("12.3.6 12.3.5 27.2.2")):
                    self._pay(part)

    def _pay(self, part: Claim) -> None:
        game, effect, text = self.game, self.effect, part.text
        if part.quantifier is Quantifier.RANDOM:
            left = [card for card in part.able if not card.became]
            picked = selection.at_random(game, effect, list(left), part.most)
            part.named = tuple(card for card in left if card in picked)
        if part.quantifier not in (None, Quantifier.TOP):
            effect.chosen[text.subject] = part.named
        game.perform(effect, text)
        if part.quantifier:
            effect.chosen.pop(text.subject, None)  # Only targets stay chosen.
        if isinstance(text, v.Do | v.Move) and v.gives_up(text):
            self._note_replaced(text, part.named)

    def _note_replaced(self, text: v.Do | v.Move, cards: Cards) -> None:
        removal = zones.REMOVALS[text.zone if isinstance(text, v.Move) else text.verb]
        if astray := [c for c in cards if not (c.became and c.became.zone is removal.zone)]:
            self.game.record(Gap.COST_REPLACED("12.3.3 28.5.1", cards=astray))


def unfolded(costs: v.Costs) -> v.Costs:
    """The same costs, with the cards from a Hand among the `others`."""
    counts = {Verb.DISCARD: costs.discard, Verb.BURY: costs.bury}
    held = (v.from_hand(verb, count) for verb, count in counts.items() if count)
    return replace(costs, discard=0, bury=0, others=(*held, *costs.others))
