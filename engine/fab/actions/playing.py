"""Playing a card (5.1) and activating an ability (5.2)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from engine.fab import effects
from engine.fab import vocabulary as v
from engine.fab.actions import announcing, timing
from engine.fab.actions.announcing import Declared, Proposal
from engine.fab.combat import defending, steps
from engine.fab.queries import conditions, properties, statics
from engine.fab.state.events import Ask, Attempt, Flow, Why
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, Layer, Player, Proxy
from engine.fab.vocabulary.sorts import says_where
from engine.fab.vocabulary.words import COLORS
from engine.kernel import CannotRule, Note, Number, Unspoken, parts_of

__all__ = ["Activate", "Declared", "Play"]

T = TypeVar("T")
_RUNE_GATE = "8.3.27"
_RUNECHANTS = v.Description((frozenset(["name:Runechant"]),), (v.Detail("you control"),))


def _of_kind(abilities: Sequence[v.Ability], kind: type[T]) -> list[T]:
    return [ability for ability in abilities if isinstance(ability, kind)]


def _wants_point(step: Note) -> bool:
    return any(reason.event is Why.NO_ACTION_POINT for reason in step.facts.get("reasons", ()))


def _forbidden(game: Game, card: Card, *rules: v.Rule) -> list[Note]:
    bans = ((rule, properties.ruled(game, card, rule)) for rule in rules)
    return [
        Why.FORBIDDEN(
            "8.5.34" if rule is v.Rule.FROZEN else "5.1.5",
            ban.cites,
            card=card,
            rule=rule,
            source=ban.source,
        )
        for rule, ban in bans
        if ban
    ]


@dataclass(frozen=True, eq=False)
class _Announcement:
    player: Player
    card: Card
    said: Declared = Declared()

    def announce(self, game: Game) -> None:
        """Put it on the stack, and pay for it."""
        raise NotImplementedError

    def perform(self, game: Game) -> None:
        game.under_way = True
        self.announce(game)
        steps.play_on(game, self.player)


@dataclass(frozen=True, eq=False)
class Play(_Announcement):
    def attempt(self) -> Note:
        return Attempt.PLAY(player=self.player, card=self.card)

    def _allowed_by(self, game: Game, rule: v.Rule) -> Effect | None:
        """An effect on the card, or on "the next" such card, that changes a rule for it."""
        waiting = effects.lasting.waiting_for(game, self.card, "play")
        found = (e.effect for e in waiting if any(m.detail is rule for m in e.what.modifiers))
        return properties.ruled(game, self.card, rule) or next(found, None)

    def _permissions(self, game: Game) -> list[str]:
        """The rules that let it be played from where it is."""
        player, card = self.player, self.card
        if card.pile is player.hand or card.pile is player.arsenal:
            return ["5.1.1a"]
        if card.pile is not player.banished or card.face_down:
            return []
        effect, seen = self._allowed_by(game, v.Rule.FROM_BANISHED), properties.of(game, card)
        runechants = conditions.amount(game, Effect(card, player), v.NumberOf(_RUNECHANTS))
        is_gated = seen.has("rune gate") and runechants >= seen.base.get("cost", 0)
        return [_RUNE_GATE] * is_gated + ([f"5.1.2b {effect.cites}"] if effect else [])

    def _permission(self, game: Game) -> str | None:
        permissions = self._permissions(game)
        return permissions[-1 if self.said.rune_gate is False else 0] if permissions else None

    def _printed_type(self) -> str | None:
        return next((k for k in timing.PLAYABLE_TYPES if k in self.card.printed.types), None)

    def _type(self, game: Game) -> str | None:
        """An action is played as an instant if the player says so, or if only that is legal."""
        kind = self._printed_type()
        if kind in ("instant", None) or not self._allowed_by(game, v.Rule.AS_INSTANT):
            return kind
        barred = timing.objections(game, self.player, kind or "", is_attack=self._is_attack())
        return "instant" if self.said.as_instant or barred else kind

    def _is_attack(self) -> bool:
        return "attack" in self.card.printed.types

    def _proposal(self, game: Game, kind: str) -> Proposal:
        card, seen = self.card, properties.of(game, self.card)
        parts = _of_kind(seen.abilities, v.Resolution)
        layer = Layer(Effect(card, self.player), "", parts, card, kind, is_attack=self._is_attack())
        proposal = Proposal(layer, card, self.said, is_action=kind == "action", is_card=True)
        proposal.costs = _of_kind(seen.abilities, v.AdditionalCost)
        if self._permission(game) != _RUNE_GATE:
            proposal.resources, proposal.xs = seen.base.get("cost", 0), card.printed.xs
        return proposal

    def _as_each_color(self) -> dict[str, Play]:
        """The ways to finish an announcement that leaves open a color to be chosen with it."""
        parts = parts_of(tuple(_of_kind(self.card.printed.abilities, v.AsPlayed)))
        if self.said.color or all(getattr(part, "words", "") != "choose a color" for part in parts):
            return {}
        return {color: self._saying(color=color) for color in COLORS}

    def _saying(self, **more: Any) -> Play:
        return Play(self.player, self.card, self.said._replace(**more))

    def _with_method(self, game: Game) -> Play:
        """Of two rules that would each let it be played, the player says which (5.1.3d)."""
        if self._permissions(game)[1:] and self.said.rune_gate is None:
            gated, paid = self._saying(rune_gate=True), self._saying(rune_gate=False)
            if paid.objections(game) or gated.objections(game):
                return paid if gated.objections(game) else gated
            about = Ask.RUNE_GATE("5.1.3d 8.3.27", card=self.card)
            return gated if game.may(self.player, about) else paid
        if self._type(game) != "action" or not self._allowed_by(game, v.Rule.AS_INSTANT):
            return self
        ways = {"as an action": self, "as an instant": self._saying(as_instant=True)}
        decision = Unspoken(self.player, Ask.METHOD("5.1.3d", card=self.card), ways, _wants_point)
        decision.telling = True
        return game.ask(decision)

    def objections(self, game: Game) -> list[Note]:
        player, card = self.player, self.card
        if self._permission(game) and (ways := self._as_each_color()):
            return min((way.objections(game) for way in ways.values()), key=len)
        if self._permissions(game)[1:] and self.said.rune_gate is None:
            return min((self._saying(rune_gate=b).objections(game) for b in (True, False)), key=len)
        if not self._permission(game):
            return [Why.WRONG_ZONE("5.1.1a 5.1.2b", pile=card.pile, player=player)]
        if (kind := self._type(game)) is None:
            rules = {"block": "8.1.12a", "resource": "8.1.7a"}
            return [
                Why.NOT_PLAYABLE(
                    *(r for word, r in rules.items() if word in card.printed.types), "5.1.2b"
                )
            ]
        reasons = timing.objections(game, player, kind, is_attack=self._is_attack())
        if self.said.as_instant and kind != "instant":
            reasons.append(Why.NOT_AN_INSTANT("8.1.1d 5.1.3d"))
        if self.said.color and not self._saying(color=None)._as_each_color():
            reasons.append(Why.NO_COLOR("5.1.3"))
        if kind == "defense-reaction" and not reasons:
            reasons += [
                n._replace(citations=("7.4.2c", *n.citations))
                for n in defending.barred(game, [card])
            ]
        proposal = self._proposal(game, kind)
        with announcing.tentatively(game, proposal):
            reasons += self._restrictions(game)
            return reasons or announcing.objections(game, proposal)

    def _restrictions(self, game: Game) -> list[Note]:
        player, card, effect = self.player, self.card, Effect(self.card, self.player)
        reasons = _forbidden(game, card, v.Rule.FROZEN, v.Rule.CANNOT_PLAY)
        for only in _of_kind(card.printed.abilities, v.PlayOnlyIf):
            if not conditions.holds(game, effect, only.condition):
                reasons.append(conditions.unmet(only.condition, "5.1.5", only.cites))
        if "arrow" in card.printed.types:
            bows = (c for c in game.arena() if c.controller is player and "bow" in c.printed.types)
            reasons += [Why.ARROW("8.2.6a")] * (card.pile is not player.arsenal or not any(bows))
        return reasons

    def announce(self, game: Game) -> None:
        card, kind = self.card, self._type(game)
        assert kind
        if card.printed.text_unknown:
            raise CannotRule(
                f"Rulesite does not have the text of {card}. Define it with a `card` line."
            )
        if ways := self._as_each_color():
            legal = [color for color, way in ways.items() if not way.objections(game)]
            (color,) = game.pick(self.player, Ask.NAME("5.1.2a 5.1.5", card=card), legal)
            ways[color].announce(game)
            return
        if (way := self._with_method(game)) is not self:
            way.announce(game)
            return
        proposal = self._proposal(game, kind)
        as_instant = "8.1.1d" if kind == "instant" and "action" in card.printed.types else ""
        rules = ("5.1.2", as_instant, self._permission(game) or "")
        with game.under(Flow.PLAYS(*rules, player=self.player, card=card)):
            card.came_from, card.controller = card.pile.name, self.player
            game.place(card, game.stack_zone)
            game.stack.append(proposal.layer)
            for ability in _of_kind(card.printed.abilities, v.AsPlayed):
                effect = Effect(
                    card, self.player, f"{ability.cites} 5.4.4", since=len(game.history)
                )
                effect.chosen = {"declared": self.said.color} if self.said.color else {}
                effects.perform(game, effect, ability.then)
            effects.lasting.meet(game, card, "play", x_is_open=bool(proposal.xs))
            announcing.complete(game, proposal, v.Verb.PLAY)


def is_attack(ability: v.Activated) -> bool:
    return any(getattr(part, "words", None) == "attack" for part in parts_of(ability.then))


@dataclass(frozen=True, eq=False)
class Activate(_Announcement):
    #: Which of its activated abilities, from 1.
    number: int | None = None
    #: One of those that make an attack.
    attacks: bool = False

    def attempt(self) -> Note:
        return Attempt.ACTIVATE(player=self.player, card=self.card)

    def _abilities(self, game: Game) -> dict[int, v.Activated]:
        abilities = _of_kind(properties.of(game, self.card).abilities, v.Activated)
        numbered = ((n, a) for n, a in enumerate(abilities, 1) if self.number in (None, n))
        return {n: ability for n, ability in numbered if is_attack(ability) or not self.attacks}

    def _proposal(self, game: Game, ability: v.Activated) -> Proposal:
        card, effect = self.card, Effect(self.card, self.player, ability.cites)
        proxy = Proxy(card, game.stack_zone) if is_attack(ability) else None
        effect.activated_at = len(game.history)
        if proxy:
            proxy.go_again = ability.go_again
        parts = [] if proxy else [v.Resolution(ability.then)]
        name = "attack" if proxy else "ability"
        layer = Layer(
            effect, name, parts, proxy, ability.type, ability.go_again, is_attack=bool(proxy)
        )
        proposal = Proposal(layer, proxy or card, self.said, is_action=ability.type == "action")
        others = []
        for cost in ability.costs:
            if not isinstance(cost, v.Asset) or cost.kind == "life" or cost.verb != "pay":
                others.append(cost)
            elif cost.amount is v.Variable.X and cost.kind == "resources":
                proposal.xs += 1
            else:
                amount = conditions.amount(game, effect, cost.amount)
                proposal.chi += amount * (cost.kind == "chi")
                proposal.resources += amount * (cost.kind != "chi")
        proposal.costs = [v.AdditionalCost(tuple(others), cites=ability.cites)] * bool(others)
        return proposal

    def _objections_to(self, game: Game, ability: v.Activated) -> list[Note]:
        player, card = self.player, self.card
        if not _is_functional(game, card, ability):
            where = "face-down" if card.face_down else f"in {card.pile}"
            return [Why.NOT_FUNCTIONAL("1.7.4 5.2.2", card=card, where=where)]
        reasons = timing.objections(game, player, ability.type, is_attack=is_attack(ability))
        reasons += _forbidden(game, card, v.Rule.FROZEN)
        if ability.once_per_turn and (card, card.existence, ability) in game.used:
            reasons.append(Why.USED("5.2.1a"))
        if ability.only_if and not conditions.holds(game, Effect(card, player), ability.only_if):
            reasons.append(conditions.unmet(ability.only_if, "5.2.1e", ability.cites))
        proposal = self._proposal(game, ability)
        with announcing.tentatively(game, proposal):
            return reasons or announcing.objections(game, proposal)

    def objections(self, game: Game) -> list[Note]:
        if self.card.controller is not self.player:
            return [Why.NOT_CONTROLLER("5.2.2", player=self.player)]
        each = [self._objections_to(game, ability) for ability in self._abilities(game).values()]
        return min(each, key=len) if each else [Why.NO_ABILITY("5.2.1")]

    def announce(self, game: Game) -> None:
        player, card, abilities = self.player, self.card, self._abilities(game)
        legal = [n for n, ability in abilities.items() if not self._objections_to(game, ability)]
        ability = abilities[game.ask(Number(player, Ask.ABILITY("5.2.2", card=card), legal))]
        proposal = self._proposal(game, ability)
        layer, private = proposal.layer, "1.7.4b 5.2.4" * (not statics.is_in_place(game, card))
        with game.under(
            Flow.ACTIVATES("5.2.2a", private, ability.cites, player=player, layer=layer)
        ):
            game.stack.append(layer)
            if ability.once_per_turn:
                game.used.add((card, card.existence, ability))
            announcing.complete(game, proposal, v.Verb.ACTIVATE)


def _is_functional(game: Game, card: Card, ability: v.Activated) -> bool:
    """It works where its cost must be paid, or where its condition says (1.7.4a, 1.7.4b)."""
    own = {getattr(c, "verb", "") for c in ability.costs if v.Named.THIS in vars(c).values()}
    if own & {"discard", "charge", "pitch"}:
        return card.pile is card.owner.hand
    if ability.only_if and says_where(ability.only_if):
        return statics.is_functional(game, card, ability.only_if) or statics.is_in_place(game, card)
    return statics.is_in_place(game, card) or ("turn face-up" in own and card.pile.in_play)
