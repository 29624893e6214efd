"""From an action line to the engine's action, against the game as it stands; and back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from engine import kravestorm as k
from engine.kernel import Modal, Note, parts_of
from engine.kravestorm.events import Why
from engine.kravestorm.queries import modes
from engine.kravestorm.state import Effect, GameObject, Player
from engine.kravestorm.vocabulary import (
    Activated,
    CardType,
    Costs,
    Mode,
    Noun,
    Phase,
    Phrase,
    Verb,
    Zone,
    in_sequence,
    modal_in,
)
from scenario_dsl.games.kravestorm.references import KravestormReferences, NotPending
from scenario_dsl.syntax import ActionLine, Ref
from scenario_dsl.table import Candidate, Preference, mode_words, name_of

_MOVING_ON: dict[str, k.Action] = {
    "the game begins": k.BeginGame(),
    "end turn": k.GoTo(Phase.FIRST_PLAY, next_turn=True),
    "time is called": k.CallTime(),
}
_EFFECT_NOUNS = {Noun.EFFECT, Noun.EVENT, Noun.ACTION, Noun.WHISPER}
_MOST_WAYS_OFFERED = 4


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


def _could_pay(paid_for: GameObject, card: GameObject) -> bool:
    """Whether a card lies where a cost of another may take it from."""
    costs = [part for part in parts_of(paid_for.definition) if isinstance(part, Costs)]
    zones = {part.zone for cost in costs for part in parts_of(cost) if isinstance(part, Phrase)}
    if any(cost.discard or cost.bury or Verb.DISCARD in parts_of(cost) for cost in costs):
        zones.add(Zone.HAND)
    if not zones or card.zone is Zone.NEKTHERIES:
        return True
    return card.zone in zones or (card.in_play and None in zones)


def _modal_of(action: k.Play | k.Activate) -> Modal | None:
    """The “choose one” of the only effect that an action can have, unless that is a Whisper's."""
    printed = action.card.definition
    texts = printed.text(Mode) if isinstance(action, k.Play) else printed.text(Activated)
    return (
        modal_in(texts[0].then)
        if len(texts) == 1 and printed.type is not CardType.WHISPER
        else None
    )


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
                return self._play(find(self.ref, *in_hand(player)))
            case "activate":
                card = find(self.ref, *_usable(player))
                numbers = (clauses.get("ability") or self._gamma(card), clauses.get("x"))
                activate = k.Activate(player, card, *numbers, None, self._payment(card))
                return self._targeted(replace(activate, options=clauses.get("mode")))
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

    def _play(self, card: GameObject) -> k.Action:
        """`mode` gives the options of a “choose one” if it cannot be giving a Whisper's box."""
        chosen, x = self.line.clauses.get("mode"), self.line.clauses.get("x")
        play = k.Play(self.player, card, None, x, None, self._payment(card))
        if chosen is None or _modal_of(play):
            return self._targeted(replace(play, options=chosen))
        if len(chosen) == 1:
            return self._targeted(replace(play, mode=chosen[0]))
        facts = {"effect": card, "needed": 1, "given": len(chosen)}
        return _Impossible(play, Why.NUMBER_OF_MODES("25.2.5 13.3.1(2)", **facts))

    def _gamma(self, capital: GameObject) -> int | None:
        """Which ability `activates gamma` means, where the Capital has others too."""
        texts = capital.definition.text(Activated)
        gammas = [number for number, text in enumerate(texts, 1) if text.gamma]
        return gammas[0] if "gamma" in self.line.clauses and len(gammas) == 1 else None

    def _payment(self, card: GameObject) -> k.Payment:
        player, clauses = self.player, self.line.clauses
        could_pay: list[Preference] = [in_hand(player)[0], partial(_could_pay, card)]
        sources = self.names.cards(clauses.get("paying with", ()), *could_pay, *_usable(player))
        for_alpha = any(source.is_alpha for source in sources)
        preferences = in_hand(player) if for_alpha else (*could_pay, *in_hand(player))
        ref = clauses.get("burying")
        burying = self.names.card(ref, *preferences, besides=[card]) if ref else None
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
            yield from _by_mode(
                names.game, Candidate(action, *_words(action, name_of(player), own))
            )


def _by_mode(game: k.Game, candidate: Candidate) -> list[Candidate]:
    """One for each way of choosing modes, if those are few. Otherwise they are asked for later."""
    action, line, label = candidate
    if not isinstance(action, k.Play | k.Activate) or not (modal := _modal_of(action)):
        return [candidate]
    if modal.all_if or len(ways := modes.allowed_by(modal)) > _MOST_WAYS_OFFERED:
        return [candidate]
    return [
        Candidate(
            replace(action, options=way),
            f"{line} {mode_words(way)}",
            f"{label}: {worded(in_sequence([modal.options[number - 1] for number in way]))}",
        )
        for way in ways
    ]


def worded(text: object) -> str:
    """Card text in the language, whose words are loaded only if an option has to be shown."""
    from scenario_dsl.games.kravestorm.wording import words

    return words(text)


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
