"""From an action line to the engine's action, against the game as it stands; and back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from engine import kravestorm as k
from engine.kernel import Note, parts_of
from engine.kravestorm.events import Why
from engine.kravestorm.state import Effect, GameObject, Player
from engine.kravestorm.vocabulary import Activated, Noun, Phase, Zone
from scenario_dsl.games.kravestorm.references import KravestormReferences, NotPending
from scenario_dsl.syntax import ActionLine, Ref
from scenario_dsl.table import Candidate, Preference, name_of

_MOVING_ON: dict[str, k.Action] = {
    "the game begins": k.BeginGame(),
    "end turn": k.GoTo(Phase.FIRST_PLAY, next_turn=True),
    "time is called": k.CallTime(),
}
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

    def perform(self, game: k.Game) -> None:
        raise AssertionError("It is always refused.")


def action_for(names: KravestormReferences, line: ActionLine) -> k.Action:
    if line.actor is None:
        return _MOVING_ON.get(line.verb) or k.GoTo(**line.clauses)
    player = names.players[line.actor]
    if line.card is None:
        return k.Concede(player)
    return _CardAction(names, player, line, line.card).action()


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
class _CardAction:
    """A line in which a player does something with a card."""

    names: KravestormReferences
    player: Player
    line: ActionLine
    ref: Ref

    def action(self) -> k.Action:
        player, clauses, find = self.player, self.line.clauses, self.names.card
        match self.line.verb:
            case "play":
                card = find(self.ref, *in_hand(player))
                mode, x = clauses.get("mode"), clauses.get("x")
                return self._targeted(k.Play(player, card, mode, x, None, self._payment(card)))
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
        return gammas[0] if "gamma" in self.line.clauses and len(gammas) == 1 else None

    def _payment(self, card: GameObject) -> k.Payment:
        sources = self.names.cards(self.line.clauses.get("paying with", ()), *_usable(self.player))
        ref = self.line.clauses.get("burying")
        burying = self.names.card(ref, *in_hand(self.player), besides=[card]) if ref else None
        return k.Payment(sources, burying)

    def _targeted(self, action: k.Play | k.Activate) -> k.Action:
        refs = self.line.clauses.get("targeting")
        if refs is None:
            return action
        preferences: list[Preference] = []
        if _EFFECT_NOUNS.intersection(parts_of(action.card.definition)):
            sources = [e.source.card for e in self.names.game.stack if isinstance(e, Effect)]
            preferences.append(lambda card: card.card in sources)
        try:
            return replace(action, targets=self.names.things(refs, *preferences))
        except NotPending as absent:
            return _Impossible(action, Why.GONE("29.3.1 28.1.7", thing=str(absent)))

    def _attack(self, attacker: GameObject) -> k.Action:
        attack = k.DeclareAttack(self.player, attacker, None, self._payment(attacker))
        ref = self.line.clauses["defender"]
        if ref is None:
            return attack
        if ref.player and ref.name is None:
            return replace(attack, defender=self.names.players[ref.player])
        return _Impossible(attack, Why.NOT_AN_OPPONENT("17.1.4 17.1.5"))


def candidates(names: KravestormReferences, player: Player) -> Iterator[Candidate]:
    """In a Reaction Window only plays and activations are offered, legal or not."""
    theirs = [card for card in names.every_card() if card.controller is player]
    own = partial(names.written, among=theirs)
    for action in k.offers(names.game, player):
        if not names.game.window or isinstance(action, k.Play | k.Activate):
            yield Candidate(action, *_words(action, name_of(player), own))


def _words(action: k.Action, who: str, own: Callable[[GameObject], str]) -> tuple[str, str]:
    match action:
        case k.Play(card=card):
            return f"{who} plays {own(card)}", f"Play {card}"
        case k.Activate(card=card) if card.is_capital:
            return f"{who} activates gamma", "Activate the Gamma"
        case k.Activate(card=card):
            return f"{who} activates {own(card)}", f"Activate {card}"
        case k.DeclareAttack(attacker=card, defender=foe):
            return f"{who} attacks {name_of(foe)} with {own(card)}", f"Attack {foe} with {card}"
        case k.MoveKraver(kraver=card, place=place):
            return f"{who} moves {own(card)} to position {place}", f"Move {card} to {place}"
        case k.Withdraw(kraver=card):
            return f"{who} withdraws {own(card)}", f"Withdraw {card}"
        case k.Kinswap(kraver=card, returned=other):
            return f"{who} kinswaps {own(card)} for {own(other)}", f"Kinswap {card} for {other}"
        case k.ProduceNekthar(nekthery=card):
            return f"{who} produces with {own(card)}", f"Produce with {card.definition.name}"
        case k.GoTo(phase, next_turn=False):
            return f"go to {phase.lower()}", f"Go to the {phase}"
    return "end turn", "End the turn"
