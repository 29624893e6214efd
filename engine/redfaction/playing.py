"""Playing Characters, Events, Nano Enhancements and Interrupts (3, 6.2), and the Stack."""

from dataclasses import dataclass
from typing import Any

from engine.kernel import CannotRule, Note, Priority, Unread
from engine.redfaction import effects, queries, zones
from engine.redfaction import vocabulary as v
from engine.redfaction.events import Aside, Ask, Attempt, Change, Flow, Gap, Question, Why
from engine.redfaction.game import Card, Effect, Game, Occasion, Phase, Player
from engine.redfaction.vocabulary import CardType, Moment, Phrase, PlayCondition, Timing

_HOST = Phrase(v.Quantifier.TARGET, frozenset(), CardType.CHARACTER)
_AS_HOST = v.Need("have one", "a Character", "")


@dataclass(frozen=True, eq=False)
class Play:
    player: Player
    card: Card
    #: A Nano Enhancement's first is its character.
    targets: tuple[Any, ...] = ()
    discard: Card | None = None

    def attempt(self) -> Note:
        return Attempt.PLAY(player=self.player, card=self.card)

    def objections(self, game: Game) -> list[Note]:
        player, card = self.player, self.card
        if card not in player.hand:
            is_interrupt = card.definition and card.definition.type is CardType.INTERRUPT
            rule = "3(interrupts)" if is_interrupt else "6.2"
            return [Why.NOT_IN_HAND(rule, card=card, player=player)]
        if card.printed.type is CardType.ROOM:
            return [Why.ROOMS_ARE_BUILT("6.3")]
        return [*self._wrong_time(game), *self._cannot_pay(), *self._bad_targets(game)]

    def _wrong_time(self, game: Game) -> list[Note]:
        kind, rule = self.card.printed.type, self.card.rule
        if kind is CardType.INTERRUPT:
            return [] if _occasion_for(game, self.player, self.card) else [Why.NOT_ITS_TIME(rule)]
        if game.phase is not Phase.PLAY:
            return [Why.WRONG_PHASE(rule, "6.2", now=game.phase, needed=Phase.PLAY)]
        if self.player is not game.active:
            return [Why.NOT_THEIR_TURN("6.2", player=game.active, phase=game.phase)]
        if game.occasions:
            return [Why.ONLY_INTERRUPTS("3(interrupts)")]
        is_second = kind is CardType.CHARACTER and self.player.played_character
        return [Why.ONE_CHARACTER("6.2(1)", player=self.player)] if is_second else []

    def _cannot_pay(self) -> list[Note]:
        player, rule = self.player, self._cost_rules()
        if self.card.printed.type is CardType.CHARACTER:
            return [Why.CHARACTER_IS_FREE("3(characters) 6.2(1)")] if self.discard else []
        if len(player.hand) < 2:
            return [Why.NO_DISCARD(rule, player=player)]
        if self.discard is self.card:
            return [Why.PAYS_FOR_ITSELF(rule, card=self.card)]
        if self.discard and self.discard not in player.hand:
            return [Why.NOT_IN_HAND(rule, card=self.discard, player=player)]
        return []

    def _cost_rules(self) -> str:
        is_interrupt = self.card.printed.type is CardType.INTERRUPT
        return self.card.rule if is_interrupt else f"{self.card.rule} 6.2(2)"

    def _on_offer(self, game: Game) -> dict[Phrase, list[Any]]:
        """For each target in the order of the text, what it can be."""
        host = {_HOST: _AS_HOST} if self.card.printed.type is CardType.NANO else {}
        effect = Effect(self.card, self.player)
        return {
            words: queries.on_offer(game, effect, words, need)
            for words, need in (host | v.phrases_in(*self.card.printed.at(Timing.EFFECT))).items()
            if words.quantifier is v.Quantifier.TARGET
        }

    def _bad_targets(self, game: Game) -> list[Note]:
        rule = self.card.rule
        if self.card.printed.type is CardType.NANO and not game.characters():
            return [Why.NO_HOST(rule)]
        offers = list(self._on_offer(game).values()) if self.targets else []
        # Any more may be for the text that is ignored.
        checked = len(offers) if self.card.printed.text_ignored else None
        return [
            Why.BAD_TARGET(rule, thing=target)
            for place, target in enumerate(self.targets[:checked])
            if place >= len(offers) or target not in offers[place]
        ]

    def perform(self, game: Game) -> None:
        game.under_way = True
        with game.under(Flow.PLAYS(self.card.rule, player=self.player, card=self.card)):
            stacked = self.begin(game)
            window(game, Occasion(Moment.PLAYED, self.card), stacked)

    def begin(self, game: Game) -> list[Card]:
        """Pay, and put the card where it goes. Returns it if that is the Stack."""
        player, card, kind = self.player, self.card, self.card.printed.type
        if kind is CardType.CHARACTER:
            player.played_character = True
            game.place(card, game.barracks)
            game.record(Change.JOINS("6.2(1) 2(areas)", card=card))
            zones.check_deaths(game)
            return []
        occasion = _occasion_for(game, player, card)
        effect = Effect(card, player, targets=self._targets(game), occasion=occasion)
        if occasion:
            effect.name_it([occasion.card])
        self._pay(game)
        card.played_by = player
        if kind is CardType.NANO:
            game.place(card, game.attached)
            card.host = effect.host = effect.targets[_HOST]
            effect.it = [card.host]
            game.record(Change.ATTACHED("3(nano-enhancements) 6.2(2)", card=card, host=card.host))
            effects.carry_out(game, effect, Timing.EFFECT)
            zones.check_deaths(game)
            return []
        game.place(card, game.stack)
        game.pending[card] = effect
        game.record(Flow.STACKED(card.rule, card=card))
        return [card]

    def _targets(self, game: Game) -> dict[Phrase, Any]:
        """None stands for a target that there was nothing to fill."""
        offers = self._on_offer(game)
        targets = dict(zip(offers, self.targets, strict=False))
        for phrase in list(offers)[len(targets) :]:
            ask = Ask.HOST if phrase is _HOST else Ask.THING
            about = ask(self.card.rule, card=self.card)
            picked = game.pick(self.player, about, offers[phrase])
            targets[phrase] = picked[0] if picked else None
        return targets

    def _pay(self, game: Game) -> None:
        rules, others = self._cost_rules(), [c for c in self.player.hand if c is not self.card]
        about = Ask.PAYMENT(rules, card=self.card)
        paid = self.discard or game.pick(self.player, about, others)[0]
        zones.put_away(game, paid)
        game.record(Flow.PAYS(rules, player=self.player, card=paid))


def _has_condition(card: Card) -> bool:
    return card.definition is not None and bool(
        card.printed.text(PlayCondition) or _is_left_to_the_judge(card)
    )


def _is_left_to_the_judge(card: Card) -> bool:
    """An Interrupt whose Play Condition is ignored is played whenever the scenario says."""
    printed = card.printed
    is_ignored = printed.type is CardType.INTERRUPT and printed.text_ignored
    return is_ignored and not printed.text(PlayCondition)


def require_condition(card: Card) -> None:
    card.printed.require_read()
    if card.printed.type is CardType.INTERRUPT and not _has_condition(card):
        raise CannotRule(
            f"The result depends on when {card} can be played. "
            "Give it a line such as: condition: a character enters a room"
        )


def _occasion_for(game: Game, player: Player, card: Card) -> Occasion | None:
    """The latest thing to have happened that an Interrupt's Play Condition names."""
    require_condition(card)
    if game.occasions and _is_left_to_the_judge(card):
        return game.occasions[-1]
    for occasion in reversed(game.occasions):
        for wanted in card.printed.text(PlayCondition):
            is_there = queries.is_where(wanted.where, occasion.base, player)
            if wanted.moment is not occasion.moment or not is_there:
                continue
            if queries.describes(game, wanted.subject, occasion.card):
                return occasion
    return None


def window(game: Game, occasion: Occasion, stacked: list[Card] | None = None) -> None:
    """Let Interrupts be played for what has just happened; then the Stack resolves."""
    stacked, outer, game.occasions = stacked or [], game.occasions, [occasion]
    while play := _first_interrupt(game):
        with game.under(Flow.PLAYS("3(interrupts)", player=play.player, card=play.card)):
            stacked += play.begin(game)
        game.occasions = [occasion, Occasion(Moment.PLAYED, play.card)]
    game.occasions = []
    _resolve(game, stacked)
    game.occasions = outer


def _could_interrupt(game: Game, player: Player, card: Card) -> bool:
    if card.definition and card.printed.text(Unread):
        return card.printed.type is CardType.INTERRUPT
    return _has_condition(card) and _occasion_for(game, player, card) is not None


def _first_interrupt(game: Game) -> Play | None:
    """Only a player who is known to hold an Interrupt for this moment is asked."""
    while instruction := game.decider.by_hand():
        instruction.carry_out(game)
    first = game.attack.defender if game.attack else game.active
    able = [
        player
        for player in game.clockwise_from(first)
        if any(_could_interrupt(game, player, card) for card in player.hand)
    ]
    if len(able) > 1:
        game.record(Gap.INTERRUPT_ORDER("3(interrupts)", player=first))
    about = Ask.INTERRUPT("3(interrupts)")
    for player in able:
        play: Play | None = game.ask(Priority(player, about, game.objections))
        if play:
            return play
        game.record(Flow.NO_INTERRUPT("3(interrupts)", player=player))
    return None


def _resolve(game: Game, stacked: list[Card]) -> None:
    if len(stacked) > 1:
        oldest_first = game.reads_otherwise(Question.STACK_ORDER)
        order = "in the order played" if oldest_first else "newest first"
        game.record(Aside.STACK_ORDER("3(interrupts) 3(events)", order=order))
        stacked = stacked if oldest_first else stacked[::-1]
    for card in stacked:
        effect = game.pending.pop(card)
        if card in game.stack:
            with game.under(Flow.RESOLVES(card.rule, card=card)):
                effects.carry_out(game, effect, Timing.EFFECT)
        if card in game.stack:
            zones.put_away(game, card)
            game.record(Gap.SPENT_CARD(card.rule, spent=card))
