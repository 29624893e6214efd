"""The Soma that a player uses at will: Mobile (15.5), Kinswap (15.8) and Withdraw (15.10)."""

from dataclasses import dataclass

from engine.kernel import Note
from engine.kravestorm.events import Aside, Attempt, Change, Flow, Gap, Question, Why
from engine.kravestorm.queries import explanations, legality, values
from engine.kravestorm.rules import Removal, entering, garrison, triggers, zones
from engine.kravestorm.state import Action, Game, GameObject, Player
from engine.kravestorm.vocabulary import Decree, Happening, Keyword


def _cannot_use(
    game: Game, player: Player, card: GameObject, soma: Keyword, rule: str
) -> list[Note]:
    reasons = legality.not_a_response(game) + legality.outside_play_phase(game, player, rule)
    if not card.is_kraver or not values.has(game, card, soma):
        rules = f"{rule} 21.2.6" if soma is Keyword.MOBILE else rule
        reasons.append(explanations.lacks(game, card, soma, rules))
    return reasons


def _despite_status(kraver: GameObject) -> str:
    return "" if kraver.is_ready else "19.1.11 15.1.5 19.1.10"


@dataclass(frozen=True)
class MoveKraver(Action):
    player: Player
    kraver: GameObject
    place: int

    def attempt(self) -> Note:
        return Attempt.MOVE(player=self.player, card=self.kraver, place=self.place)

    def objections(self, game: Game) -> list[Note]:
        player, kraver = self.player, self.kraver
        reasons = legality.not_controlled(player, kraver, "15.5.1")
        reasons += _cannot_use(game, player, kraver, Keyword.MOBILE, "15.5.1")
        reasons += values.forbidden(game, kraver, Decree.CANNOT_BE_RELOCATED, "15.5.1", by=player)
        if kraver not in player.garrison or self.place in garrison.legal_places(game, kraver):
            return reasons
        if not 1 <= self.place <= len(player.garrison):
            return [*reasons, Why.NO_SUCH_PLACE("15.5.1 21.2.2", count=len(player.garrison))]
        front = garrison.frontliners(game, player)
        return [*reasons, Why.FRONTLINERS_FIRST("15.11.1 15.11.4 15.5.1", front=front)]

    def perform(self, game: Game) -> None:
        before = garrison.place_of(self.kraver)
        garrison.put(game, self.kraver, self.place)
        rules = f"15.5.1 15.5.2 21.2.7 {_despite_status(self.kraver)}"
        again = self.player.uses(Keyword.MOBILE, "15.5.3")
        game.record(Change.RELOCATED(rules, again, card=self.kraver, place=self.place))
        if self.place != before:
            triggers.notice(game, Happening.RELOCATED, self.kraver)


@dataclass(frozen=True)
class Withdraw(Action):
    player: Player
    kraver: GameObject

    def attempt(self) -> Note:
        return Attempt.WITHDRAW(player=self.player, card=self.kraver)

    def objections(self, game: Game) -> list[Note]:
        with game.acting(self.player):
            stuck = zones.cannot_leave(game, self.kraver, Removal.RETURNED)
        return (
            legality.not_controlled(self.player, self.kraver, "15.10.1")
            + _cannot_use(game, self.player, self.kraver, Keyword.WITHDRAW, "15.10.1")
            + stuck
        )

    def perform(self, game: Game) -> None:
        rules = f"15.10.2 {_despite_status(self.kraver)}"
        again = self.player.uses(Keyword.WITHDRAW, "15.10.3")
        with game.under(
            Flow.WITHDRAWS("15.10.1", rules, again, player=self.player, card=self.kraver)
        ):
            zones.remove(game, [self.kraver], Removal.RETURNED, "15.10.1")


@dataclass(frozen=True)
class Kinswap(Action):
    player: Player
    kraver: GameObject
    returned: GameObject

    def attempt(self) -> Note:
        return Attempt.KINSWAP(player=self.player, card=self.kraver, other=self.returned)

    def objections(self, game: Game) -> list[Note]:
        player, kraver, returned = self.player, self.kraver, self.returned
        reasons = legality.not_in_hand(player, kraver, "15.8.1") + legality.not_controlled(
            player, returned, "15.8.1"
        )
        reasons += _cannot_use(game, player, kraver, Keyword.KINSWAP, "15.8.1")
        reasons += values.forbidden(game, kraver, Decree.CANNOT_BE_DEPLOYED, "15.8.1")
        species = {name.casefold() for name in kraver.definition.species}
        kin = species & {name.casefold() for name in returned.definition.species}
        if not kin or not returned.is_kraver:
            reasons.append(Why.NO_SHARED_SPECIES("15.8.2 15.8.1", card=kraver, other=returned))
        if stuck := zones.cannot_leave(game, returned, Removal.RETURNED):
            reasons.append(Why.COST_CANNOT_LEAVE("12.3.3", card=returned, reasons=stuck))
        return reasons + self._name(game) + self._room(game)

    def _name(self, game: Game) -> list[Note]:
        others = self.player.namesakes(self.kraver)
        if not others:
            return []
        exempt = entering.name_exemption(game, [self.kraver, *others])
        if exempt and not game.reads_otherwise(Question.KINSWAP_DOPPELGANGER):
            return []
        rules = "15.8.6" if exempt else "15.8.6 13.2.1"
        return [Why.SAME_NAME(rules, player=self.player, name=self.kraver.definition.name)]

    def _room(self, game: Game) -> list[Note]:
        player, kraver = self.player, self.kraver
        staying = [other for other in player.garrison if other is not self.returned]
        reasons = garrison.solitary_conflict(game, kraver, staying)
        reasons += garrison.no_room(game, player, kraver, staying)
        full_now = [] if reasons else garrison.no_room(game, player, kraver, player.garrison)
        if full_now and game.reads_otherwise(Question.KINSWAP_FULL_GARRISON):
            return full_now
        return reasons

    def perform(self, game: Game) -> None:
        player, kraver, returned = self.player, self.kraver, self.returned
        place = garrison.place_of(returned)
        rules = "15.8.1 15.8.2" + ("" if values.has(game, returned, Keyword.KINSWAP) else " 15.8.3")
        again = player.uses(Keyword.KINSWAP, "15.8.5")
        with game.under(Flow.KINSWAPS(rules, again, player=player, card=kraver, other=returned)):
            if garrison.solitary_conflict(game, kraver, [returned]):
                game.record(Gap.KINSWAP_SOLITARY("15.4.2 15.8.1", card=returned))
            zones.remove(game, [returned], Removal.RETURNED, "15.8.1")
            # A replacement may have kept the other Kraver in its place.
            reasons = garrison.solitary_conflict(game, kraver, player.garrison)
            if reasons := reasons + garrison.no_room(game, player, kraver, player.garrison):
                game.record(Aside.NOT_DEPLOYED("13.4.4 21.5.10", card=kraver, reasons=reasons))
            elif kraver.became is None:
                entering.note_unpaid(game, kraver)
                new = entering.enter_garrison(game, kraver, player, "15.8.4", place=place)
                triggers.notice(game, Happening.DEPLOYED, new)
