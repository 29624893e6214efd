"""One run of a scenario, as the frame sees it. A game says what its cards and players show."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from engine.kernel import (
    Action,
    CannotRule,
    Common,
    Event,
    Note,
    Pile,
    RandomPick,
    Refusal,
    Roll,
    Tabletop,
    sentence,
)
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.changes import Difference, differences
from scenario_dsl.table.dialect import Clause, Finding, Offer, Rank
from scenario_dsl.table.facts import Facts
from scenario_dsl.table.nodes import ActionLine, BoardFact, PileRef
from scenario_dsl.table.references import References
from scenario_dsl.table.setup import pile_named
from scenario_dsl.table.view import BoardView, CardView, PlayerView, ZoneView

G = TypeVar("G", bound=Tabletop[Any, Any])
#: How much a move is worth saying; the words before the cards; those after one, and after several.
Way = tuple[Rank, str, str, str]


class Candidate(NamedTuple):
    """Something that a player might try, legal or not."""

    action: Action
    line: str
    label: str


class Unasked(Event):
    PASS = "{player} cannot pass"
    NO_WINDOW = "{player} got no such chance to respond"
    NO_DIE = "no die is rolled"
    NOTHING_RANDOM = "nothing is picked at random"
    NOTHING_TO_CHOOSE = "{player} has no such choice to make"


class TabletopTable(ABC, Generic[G]):
    #: The rules to cite for a response, a choice and a random pick that nothing called for.
    response_rule: ClassVar[str]
    choice_rule: ClassVar[str]
    luck_rule: ClassVar[str]
    #: How a card lies with its host.
    upon: ClassVar = "attached to"
    #: How much it is worth saying that the game has reached another step.
    moving_on: ClassVar = Rank.MINOR
    references: ClassVar[type[References]] = References
    facts: ClassVar[type[Facts]] = Facts

    def __init__(self, game: G) -> None:
        self.game = game
        self.trace = game.trace
        self.names = self.references(game)

    # What a game provides

    @abstractmethod
    def settle(self) -> None: ...

    @abstractmethod
    def action(self, deed: ActionLine) -> Action: ...

    @abstractmethod
    def candidates(self, player: Any) -> Iterable[Candidate]: ...

    @abstractmethod
    def steps(self) -> Sequence[str]:
        """Where the game stands, as it follows `turn Ana,`; then other names that are true too."""

    @abstractmethod
    def figures(self, thing: Any) -> dict[str, int]:
        """A card's or a player's numbers, by their words in the language."""

    def figure(self, thing: Any, stat: str) -> int | None:
        return self.figures(thing).get(stat)

    def traits(self, card: Any) -> list[str]:
        """Each as it follows the card's name in a fact: "is tapped", "has flying"."""
        return []

    def counters(self, card: Any) -> Mapping[str, int]:
        return {}

    def remarks(self, card: Any) -> list[str]:
        """What else its picture should say."""
        return []

    def pictured_name(self, card: Any) -> str:
        return str(card.names()[0] if card.definition else card)

    def pictured_figures(self, card: Any) -> dict[str, int]:
        return self.figures(card)

    def pending(self) -> tuple[str, ...]:
        return ()

    def moment(self) -> str:
        return f"{self.game.active}'s {self.steps()[0]}"

    def is_named(self, pile: Pile[Any]) -> bool:
        """Whether the language has a word for it. Otherwise it is left out of the picture."""
        return True

    def rank(self, thing: Any, about: str) -> Rank:
        """How much a change to one of its figures or traits is worth saying."""
        return Rank.WORTH_SAYING

    def way(self, was: Any, card: Any) -> Way | None:
        """The words for a card's move; `was` is None for one that is new."""
        if card.host:
            return (
                Rank.WORTH_SAYING,
                "",
                f" is {self.upon} {card.host}",
                f" are {self.upon} {card.host}",
            )
        if was and was.pile.name.lower().endswith("deck") and card.pile.name.lower() == "hand":
            return Rank.WORTH_SAYING, f"{card.holder} draws ", "", ""
        return Rank.WORTH_SAYING, "", f" goes to {card.pile}", f" go to {card.pile}"

    def own_differences(self, start: Self) -> Iterator[Difference]:
        """Changes to what is neither a card nor a player's figure."""
        return iter(())

    def is_window_for(self, ref: Ref) -> bool:
        return False

    def response_lead(self) -> str:
        return "in response, "

    def declare(self, player: str, rider: Any) -> list[Note]:
        return []

    def no_window(self, line: nodes.Response, action: Action | None) -> list[Note]:
        return [Unasked.NO_WINDOW(self.response_rule, player=line.player)]

    # The script

    def take(self, action: nodes.ActionNode) -> bool:
        return not self.game.take(self.response(action))

    def response(self, action: nodes.ActionNode) -> Action:
        assert isinstance(action, ActionLine)
        return self.action(action)

    def fits(self, response: nodes.Response) -> bool:
        return not response.window or self.is_window_for(response.window)

    def find(self, ref: Ref, among: Sequence[Any]) -> list[Any]:
        return self.names.find(ref, among)

    def refer(self, thing: Any, among: Sequence[Any]) -> str:
        return self.names.refer(thing, among)

    def unasked(self, line: nodes.Response | nodes.Choice) -> tuple[Note | None, list[Note]]:
        over = [Common.OVER(self.game.ending_rule)] * self.game.over
        if isinstance(line, nodes.Response):
            action = self.response(line.action) if line.action else None
            attempt = action.attempt() if action else Unasked.PASS(player=line.player)
            return attempt, over + self.no_window(line, action)
        if line.kind in (Roll, RandomPick):
            why = Unasked.NO_DIE if line.kind is Roll else Unasked.NOTHING_RANDOM
            return None, over or [why(self.luck_rule)]
        return None, over or [Unasked.NOTHING_TO_CHOOSE(self.choice_rule, player=line.player)]

    def offers(self, player: str | None = None) -> list[Offer]:
        game = self.game
        players = [self.names.players[player]] if player else game.clockwise_from(game.active)
        found = (self._offer(p, c) for p in players if not game.over for c in self.candidates(p))
        return list({offer.line: offer for offer in found}.values())

    def _offer(self, player: Any, candidate: Candidate) -> Offer:
        action, line, label = candidate
        reasons: list[Note] = []
        with suppress(CannotRule):  # Trying it will say what the board must first make known.
            reasons = self.game.objections(action)
        refusal = Refusal.REFUSED(attempt=action.attempt(), reasons=reasons)
        return Offer(
            player.name, line, label, sentence(refusal) if reasons else None, refusal.rules
        )

    # The board

    def judge(self, fact: nodes.Fact) -> Finding:
        assert isinstance(fact, BoardFact)
        return self.facts(self).judge(fact)

    def contents(self, ref: PileRef) -> list[Any]:
        pile = pile_named(self.game, ref.player and self.names.players[ref.player], ref.zone)
        assert pile is not None, ref
        return pile

    def whereabouts(self, card: Any) -> str:
        if card.host:
            return f"{self.upon} {card.host}"
        return f"in {card.pile}" if self.is_named(card.pile) else "out of the game"

    def board_key(self) -> Hashable:
        return self.game.board_key()

    def state_key(self) -> Hashable:
        return self.game.state_key()

    def active_player(self) -> str:
        return str(self.game.active)

    def winner(self) -> str | None:
        return str(self.game.winner) if self.game.winner else None

    def changes(self, start: Self) -> list[Clause]:
        return [difference.clause for difference in differences(start, self)]

    def facts_since(self, start: Self) -> list[str]:
        return list(dict.fromkeys(f for found in differences(start, self) for f in found.facts))

    # The picture

    def view(self) -> BoardView:
        game = self.game
        return BoardView(
            self.moment().replace("the ", "The ", self.moment().startswith("the ")),
            str(game.active),
            tuple(map(self._player_view, game.players)),
            () if game.over else self.pending(),
            self.shared_views(),
        )

    def shared_views(self) -> tuple[ZoneView, ...]:
        return self._zone_views(self.game.shared)

    def _player_view(self, player: Any) -> PlayerView:
        result = "won" if self.game.winner is player else "lost" if player.lost else None
        return PlayerView(
            player.name, {**self.figures(player)}, self._zone_views(player.piles), result
        )

    def _zone_views(self, piles: Iterable[Pile[Any]]) -> tuple[ZoneView, ...]:
        return tuple(self._zone_view(pile) for pile in piles if self.is_named(pile))

    def _zone_view(self, pile: Pile[Any]) -> ZoneView:
        known = tuple(self._card_view(card) for card in pile if card.definition)
        return ZoneView(pile.name, known, len(pile) - len(known), pile.in_play)

    def _card_view(self, card: Any) -> CardView:
        name = self.pictured_name(card)
        figures, traits = {}, []
        if card.pile.in_play and card.definition:
            with suppress(CannotRule):  # What depends on unknown cards is left off the picture.
                figures, traits = self.pictured_figures(card), self.traits(card)
        tapped = "is tapped" in traits
        notes = [trait.partition(" ")[2] for trait in traits if trait != "is tapped"]
        notes += [f"{count} × {kind}" for kind, count in self.counters(card).items() if count]
        notes += self.remarks(card) + ["shuffled in"] * card.shuffled
        attached = tuple(self._card_view(other) for other in self.game.cards if other.host is card)
        status = "Tapped" if tapped else None
        return CardView(card.number, name, figures, status, 90 * tapped, tuple(notes), attached)
