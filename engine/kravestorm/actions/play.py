"""Playing a card, by the steps of 13.3.1."""

from dataclasses import dataclass, replace
from typing import Self

from engine.kernel import CannotRule, Note, Unread
from engine.kravestorm import costs
from engine.kravestorm import vocabulary as v
from engine.kravestorm.actions import declaration
from engine.kravestorm.actions.declaration import Declaration
from engine.kravestorm.costs import Payment
from engine.kravestorm.effects import performs, subjects
from engine.kravestorm.events import Aside, Ask, Attempt, Flow, Gap, Question, Why
from engine.kravestorm.queries import explanations, legality, modes, stats, targets, values
from engine.kravestorm.rules import durations, entering, garrison, triggers, zones
from engine.kravestorm.state import Effect, EffectKind, Game, GameObject, Player, Thing, capital_for
from engine.kravestorm.vocabulary import CardType, Decree, Phase, Stat, object_kinds

_NOTHING = v.Group(())
_KINDS = {CardType.ACTION: EffectKind.ACTION, CardType.WHISPER: EffectKind.WHISPER}
_PHASE_RULES = {Phase.FIRST_PLAY: "11.5.1", Phase.SECOND_PLAY: "11.7.1"}


@dataclass(frozen=True)
class Play(Declaration):
    """Whatever is left as None is put to the player as the card is played."""

    player: Player
    card: GameObject
    mode: int | None = None
    x: int | None = None
    targets: tuple[Thing, ...] | None = None
    payment: Payment = Payment()
    #: An effect says to play it, which waives when and from where a card may be played (2.1).
    instructed: bool = False
    #: Which options of a “choose one” in its effect are chosen.
    options: tuple[int, ...] | None = None

    def attempt(self) -> Note:
        return Attempt.PLAY(player=self.player, card=self.card)

    def objections(self, game: Game) -> list[Note]:
        self._require_read(self._modes() if len(self._modes()) == 1 else [])
        if reasons := self._objections(game):
            self._require_read(self._modes())
        return reasons

    def _require_read(self, modes: list[int]) -> None:
        """Of a Whisper's boxes, only those that may be the one chosen matter."""
        self.card.definition.require_read(lambda unread: unread.mode in (None, *modes))

    def _objections(self, game: Game) -> list[Note]:
        card = self.card
        if card.is_unknown:
            raise CannotRule("An unknown card cannot be played. Name it on the board.")
        if self.instructed:
            reasons = legality.buried(card) + legality.being_played(card)
        else:
            reasons = self._place_and_time(game)
        reasons += values.forbidden(game, card, Decree.CANNOT_BE_PLAYED, "13.1.3")
        reasons += self._stray_x()
        if card.definition.type in v.PERMANENTS:
            reasons += self._as_permanent(game)
        elif card.definition.type not in _KINDS:
            return [Why.KIT_CARD("9.5.3", card=card)]
        return reasons + self._choices_and_cost(game)

    def _place_and_time(self, game: Game) -> list[Note]:
        kind = self.card.definition.type
        own = {CardType.ACTION: "24.1.2", CardType.WHISPER: "25.1.2"}.get(kind, "3.5.21")
        reasons = legality.not_in_hand(self.player, self.card, own)
        if kind is CardType.WHISPER:
            return reasons + ([] if game.window else [Why.NO_WINDOW("25.2.2 13.1.2")])
        if game.window and values.decreed(game, self.card, Decree.CAN_BE_PLAYED_IN_RESPONSE):
            return reasons
        return (
            reasons
            + legality.not_a_response(game)
            + legality.outside_play_phase(game, self.player, "13.1.2")
        )

    def _as_permanent(self, game: Game) -> list[Note]:
        player, card = self.player, self.card
        reasons = entering.name_conflict(game, player, card)
        if card.is_kraver:
            if not self._needs_room(game):
                reasons += garrison.cannot_join(game, player, card, player.garrison)
        elif self.targets:
            reasons += entering.wrong_target(game, card, player, capital_for(self.targets[0]))
        elif not entering.hosts(game, card, player):
            reasons.append(Why.NO_HOST("23.1.3", card=card))
        allowed = 0 if card.is_kraver else 1  # An Upgrade's one target is its host.
        if extra := list(self.targets or ())[allowed:]:
            reasons.append(Why.PERMANENT_TARGETS("29.3.1", card=card, things=extra))
        limit = stats.current(game, player.capital, Stat.NEKTHERY_LIMIT)
        if card.definition.type is CardType.NEKTHERY and player.nektheries_played >= limit:
            reasons.append(Why.NEKTHERY_LIMIT("22.2.5 22.4.7", player=player))
        return reasons

    def _needs_room(self, game: Game) -> bool:
        """Whether it is a Kraver that can enter only if its own cost takes others away."""
        player, card = self.player, self.card
        if not card.is_kraver or not any(map(v.gives_up, self._costs().others)):
            return False
        is_full = bool(garrison.cannot_join(game, player, card, player.garrison))
        return is_full and not game.reads_otherwise(Question.ROOM_MADE_BY_COST)

    def _costs(self) -> v.Costs:
        return self.card.definition.additional_costs

    def _modes(self) -> list[int]:
        text = self.card.definition.text
        boxes = {mode.number for mode in text(v.Mode)} | {unread.mode for unread in text(Unread)}
        numbers = sorted(filter(None, boxes)) or [1]
        return numbers if self.mode is None else [self.mode]

    def _alternatives(self) -> dict[int, Self]:
        return {mode: replace(self, mode=mode) for mode in self._modes()}

    def _with_x(self, x: int) -> Self:
        return replace(self, x=x)

    def _has_x(self) -> bool:
        return self.card.definition.has_x

    def _targets_and_cost(self, game: Game) -> list[Note]:
        if any(unread.mode == self.mode for unread in self.card.definition.text(Unread)):
            return []  # Nothing can be said against a box that is unread.
        changed = values.in_force(game, self.card, stats.changes_to(Stat.COST))
        effect = self._effect()
        bill = self._bill(game, effect or self._effect_of(_NOTHING))
        reasons = bill.objections(game, "13.1.3 12.4.2" if changed else "13.1.3")
        if effect is None:
            return [Why.NO_SUCH_MODE("25.2.5", card=self.card, mode=self.mode), *reasons]
        if effect.kind is EffectKind.PERMANENT:
            return modes.stray(effect) + reasons
        return modes.stray(effect) + targets.objections(game, effect, self.targets) + reasons

    def _bill(self, game: Game, effect: Effect) -> costs.Bill:
        extra = self._costs()
        owed = costs.price(game, self.card, Stat.COST, self.x) + costs.symbols(extra.pay, self.x)
        needs_room = self._needs_room(game)
        return costs.Bill(self.player, self.card, owed, extra, self.payment, effect, needs_room)

    def _effect(self) -> Effect | None:
        then = (self._boxes() or {1: _NOTHING}).get(self._modes()[0])
        return self._effect_of(then) if then else None

    def _boxes(self) -> dict[int, v.Instruction]:
        return {mode.number: mode.then for mode in self.card.definition.text(v.Mode)}

    def _effect_of(self, then: v.Instruction) -> Effect:
        kind = _KINDS.get(self.card.definition.type, EffectKind.PERMANENT)
        effect = Effect(kind, self.card, self.player, then)
        effect.x, effect.modes = self.x, self.options
        return effect

    def perform(self, game: Game) -> None:
        """The numbers are the steps of 13.3.1."""
        held = triggers.held(game)
        with game.under(self._announcement(game)):  # 1
            play = self._with_choices(game)  # 2
            effect = play._effect()
            assert effect is not None
            host = play._choose_host(game) if self.card.is_upgrade else None
            if effect.kind is not EffectKind.PERMANENT:
                rules = "13.3.1(2) 25.3.4" if effect.kind is EffectKind.WHISPER else "13.3.1(2)"
                targets.choose(game, effect, self.targets, rules)
            with game.doing(effect):
                play._pay(game, effect)  # 3
            if self.player.lost:
                return
            if self.card.definition.type is CardType.NEKTHERY:
                self.player.nektheries_played += 1
            game.record(Flow.PLAY_COMMITTED("13.3.1(4) 13.3.1(5) 3.2.1", card=self.card))  # 4 and 5
            had = self.card.lasting
            declaration.commit(game, effect, v.Happening.PLAYED, held)  # 6
            if effect.kind is EffectKind.PERMANENT:  # 7 and 8
                self._resolve_permanent(game, effect, host)
                entering.keep_gains(game, self.card, had)
            else:
                declaration.open_window_and_resolve(game, effect)

    def _pay(self, game: Game, effect: Effect) -> None:
        durations.use_up_next(game, self.card)
        if reasons := values.forbidden(game, self.card, Decree.CANNOT_BE_DEPLOYED):
            game.record(Gap.PLAYED_UNDEPLOYABLE("3.5.8 13.4.1", card=self.card, reasons=reasons))
        self.card.pending, self.card.x = True, self.x  # So it cannot be given up to pay for itself.
        explanations.explain_lack(game, self.card, Decree.CANNOT_BE_PLAYED, Decree.ENTERS_EXHAUSTED)
        costs.explain_price(game, self.card, Stat.COST)
        self._bill(game, effect).pay(game, "13.3.1(3)")

    def _announcement(self, game: Game) -> Note:
        kind = self.card.definition.type
        if kind is CardType.WHISPER:
            rules = "25.1.2 25.2.2" + ("" if self.player is game.active else " 25.2.3")
        elif game.window or self.instructed:
            rules = "3.5.21 2.1"
        else:
            own = {CardType.ACTION: "24.1.2", CardType.NEKTHERY: "22.4.4 22.2.5"}.get(kind, "")
            rules = f"13.1.2 {_PHASE_RULES[game.phase]} {own}"
            rules += " 23.4.1" if self.card.is_upgrade else ""
        if kind is CardType.ACTION:
            name = f"card {self.card.definition.name}"
            rules += f" {self.player.uses(kind, '24.1.4')} {self.player.uses(name, '24.1.5')}"
        elif kind is CardType.WHISPER:
            rules += f" {self.player.uses(kind, '25.2.1')}"
        return Flow.PLAYS("13.3.1(1)", rules, player=self.player, card=self.card)

    def _with_choices(self, game: Game) -> Self:
        unread = {each.mode: each for each in self.card.definition.text(Unread) if each.mode}
        boxes = {**self._boxes(), **unread}
        play = self._choose_alternative(game, Ask.MODE("25.2.5", card=self.card), boxes)
        self._require_read(play._modes())
        if len(self.card.definition.text(v.Mode)) > 1:
            game.record(Flow.MODE("25.2.5 13.3.1(2)", mode=play.mode))
        play = play._choose_x(game)
        if play.x is not None:
            game.record(Flow.X("29.3.3(x) 13.3.1(2)", x=play.x))
        return play

    def _choose_host(self, game: Game) -> GameObject:
        if self.targets and isinstance(host := capital_for(self.targets[0]), GameObject):
            return host
        return entering.choose_host(game, self.card, self.player)

    def _resolve_permanent(self, game: Game, play: Effect, host: GameObject | None) -> None:
        player, card = self.player, self.card
        game.stack.remove(play)
        if card.became:
            game.record(Aside.LEFT_THE_HAND("13.3.3 13.3.1(7)", card=card))
            return
        card.pending = False
        reasons = (
            [Why.NEGATED("3.5.19")] if play.negated else entering.name_conflict(game, player, card)
        )
        if host:
            reasons += entering.wrong_target(game, card, player, host)
        else:
            reasons += garrison.solitary_conflict(game, card, player.garrison)
            if no_room := garrison.no_room(game, player, card, player.garrison):
                game.record(Aside.TO_HAND_INSTEAD("21.3.8 13.3.1(7)", card=card, reasons=no_room))
                return
        if reasons:
            zones.move(game, card, v.Zone.DISCARD)
            game.record(Gap.FAILED_PERMANENT("13.3.3 13.3.1(7)", card=card, reasons=reasons))
            return
        game.record(Flow.NO_WINDOW_FOR_PERMANENT("27.2.2 13.3.4", card=card))
        if host:
            new = entering.attach_new(game, card, player, host, "13.3.1(8)")
        else:
            new = entering.enter_garrison(game, card, player, "14.2.1 13.3.1(8)")
        if triggers.would_trigger(game, v.Happening.DEPLOYED, new):
            game.record(Gap.PLAYED_NOT_DEPLOYED("13.4.1 3.5.8", "" if host else "14.2.6", card=new))


@performs(v.Verb.PLAY)
def _play_as_instructed(game: Game, effect: Effect, text: v.Do) -> int:
    cards = subjects.cards(game, effect, text.subject, text.verb, object_kinds.OUT_OF_PLAY)
    effect.saw_move += tuple(cards)
    plays = {card: Play(effect.controller, card, instructed=True) for card in cards}
    return declaration.take_as_instructed(game, effect, text.verb, plays)
