"""Turns an action line into the engine's action, against the game as it stands."""

from dataclasses import dataclass, replace

from engine import kravestorm as k
from engine.kernel import Note
from engine.kravestorm.state.events import Why
from engine.kravestorm.state.objects import GameObject, Player
from engine.kravestorm.state.pending import Effect, Thing
from engine.kravestorm.vocabulary import Activated, Noun, Zone
from engine.kravestorm.vocabulary.instructions import parts_of
from scenario_dsl.games.kravestorm.references import Absent, Preference, References
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.nodes import ActionLine

_EFFECT_NOUNS = {Noun.EFFECT, Noun.EVENT, Noun.ACTION, Noun.WHISPER}


@dataclass(frozen=True)
class _Impossible(k.Action):
    """An action that names something that it cannot have, and is refused for that as well."""

    action: k.Action
    reason: Note

    def attempt(self) -> Note:
        return self.action.attempt()

    def objections(self, game: k.Game) -> list[Note]:
        others = k.objections(game, self.action)
        return [self.reason, *(why for why in others if why.event is not Why.NO_TARGET)]


def build(names: References, deed: ActionLine) -> k.Action:
    if deed.actor is None:
        plain = {"go to": k.GoTo, "begin": k.BeginGame, "call time": k.CallTime}
        action: k.Action = plain[deed.verb](**deed.clauses)
        return action
    player = names.players[deed.actor]
    if deed.card is None:
        return k.Concede(player)
    return _Builder(names, player, deed, deed.card).build()


def in_hand(player: Player) -> tuple[Preference, ...]:
    return (
        lambda card: card.controller is player,
        lambda card: card.zone is Zone.HAND and not card.pending,
    )


def _in_play(player: Player) -> tuple[Preference, ...]:
    return (lambda card: card.controller is player, lambda card: card.in_play)


def _usable(player: Player) -> tuple[Preference, ...]:
    return (*_in_play(player), lambda card: card.is_ready)


@dataclass
class _Builder:
    names: References
    player: Player
    deed: ActionLine
    ref: Ref

    def build(self) -> k.Action:
        player, clauses, find = self.player, self.deed.clauses, self.names.card
        match self.deed.verb:
            case "play":
                card = find(self.ref, *in_hand(player))
                play = k.Play(
                    player, card, clauses.get("mode"), clauses.get("x"), None, self._payment(card)
                )
                return self._targeted(play)
            case "activate":
                card = find(self.ref, *_usable(player))
                numbers = (clauses.get("ability") or self._gamma(card), clauses.get("x"))
                return self._targeted(k.Activate(player, card, *numbers, None, self._payment(card)))
            case "attack":
                return self._attack(find(self.ref, *_usable(player)))
            case "move":
                return k.MoveKraver(player, find(self.ref, *_in_play(player)), clauses["place"])
            case "withdraw":
                return k.Withdraw(player, find(self.ref, *_in_play(player)))
            case "kinswap":
                returned = find(clauses["returned"], *_in_play(player))
                return k.Kinswap(player, find(self.ref, *in_hand(player)), returned)
        nekthery = find(self.ref, *_usable(player))
        return k.ProduceNekthar(player, nekthery, self._payment(nekthery).burying)

    def _gamma(self, capital: GameObject) -> int | None:
        """Which ability `activates gamma` means, where the Capital has others too."""
        texts = capital.definition.text(Activated)
        gammas = [number for number, text in enumerate(texts, 1) if text.gamma]
        return gammas[0] if "gamma" in self.deed.clauses and len(gammas) == 1 else None

    def _payment(self, card: GameObject) -> k.Payment:
        sources: list[GameObject] = []
        for ref in self.deed.clauses.get("paying with", ()):
            sources.append(self.names.card(ref, *_usable(self.player), besides=sources))
        ref = self.deed.clauses.get("burying")
        burying = ref and self.names.card(ref, *in_hand(self.player), besides=[card])
        return k.Payment(tuple(sources), burying)

    def _targeted(self, action: k.Play | k.Activate) -> k.Action:
        refs = self.deed.clauses.get("targeting")
        if refs is None:
            return action
        preferences: list[Preference] = []
        if _EFFECT_NOUNS & set(parts_of(action.card.definition)):
            sources = [e.source.card for e in self.names.game.stack if isinstance(e, Effect)]
            preferences.append(lambda card: card.card in sources)
        targets: list[Thing] = []
        try:
            for ref in refs:
                targets.append(self.names.thing(ref, *preferences, besides=targets))
        except Absent as absent:
            return _Impossible(action, Why.GONE("29.3.1 28.1.7", thing=str(absent)))
        return replace(action, targets=tuple(targets))

    def _attack(self, attacker: GameObject) -> k.Action:
        attack = k.DeclareAttack(self.player, attacker, None, self._payment(attacker))
        ref = self.deed.clauses["defender"]
        if ref is None:
            return attack
        if ref.player and ref.name is None:
            return replace(attack, defender=self.names.players[ref.player])
        return _Impossible(attack, Why.NOT_AN_OPPONENT("17.1.4 17.1.5"))
