"""What a player can do with a turn (403.3, 404)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from engine.kernel import Note, Number, Unread
from engine.wonders import battle, playing, queries, rounds, zones
from engine.wonders import vocabulary as v
from engine.wonders.events import Aside, Ask, Attempt, Change, Flow, Gap, Why
from engine.wonders.game import Card, Effect, Game, Player, Realm

Use = tuple[Card, v.Activated]


@dataclass(frozen=True, eq=False)
class Turn:
    """One use of a turn."""

    player: Player

    def attempt(self) -> Note:
        raise NotImplementedError

    def objections(self, game: Game) -> list[Note]:
        if not game.round:
            return [Why.MULLIGANS_FIRST("402.1(1) 403(2)")]
        if self.player is not game.active:
            return [Why.NOT_THEIR_TURN("403.2(3)", player=game.active)]
        return self._objections(game)

    def _objections(self, game: Game) -> list[Note]:
        return []

    def _carry_out(self, game: Game) -> None:
        raise NotImplementedError

    def perform(self, game: Game) -> None:
        if self.player.passes:
            game.record(Aside.ACTS_AFTER_PASSING("404.5(3)", player=self.player))
        game.under_way, game.last_to_act = True, self.player
        game.passes = self.player.passes = 0
        self._carry_out(game)
        _move_on(game)

    def _lacks_action(self, rule: str) -> list[Note]:
        return [] if self.player.actions else [Why.NO_ACTIONS(rule, player=self.player)]

    def _spend_action(self, game: Game, rule: str) -> None:
        self.player.actions -= 1
        game.record(Flow.SPENDS_ACTION(rule, player=self.player, left=self.player.actions))


def _bad_targets(
    game: Game, effect: Effect, texts: Sequence[v.Instruction], targets: Sequence[Card]
) -> list[Note]:
    wanted = iter(phrases := v.targets_in(*texts))
    if effect.source.printed.text_ignored:  # Any more may be for the text that is ignored.
        targets = targets[: len(phrases)]
    return [
        Why.BAD_TARGET("403.2(4)", card=target)
        for target in targets
        if not (phrase := next(wanted, None)) or not _could_be(game, effect, phrase, target)
    ]


def _could_be(game: Game, effect: Effect, phrase: v.Phrase, target: Card) -> bool:
    # A card that is being played may be its own target, and its realm may be still to choose.
    if target is effect.source or (phrase.where is v.Nearby.HERE and effect.realm is None):
        return queries.describes(game, effect, phrase, target)
    return queries.covers(game, effect, phrase, target)


@dataclass(frozen=True, eq=False)
class Pass(Turn):
    def attempt(self) -> Note:
        return Attempt.PASS(player=self.player)

    def perform(self, game: Game) -> None:
        _pass(game, Flow.PASSES("404.5(1) 404.5(5) 403.3(6)", player=self.player))
        _move_on(game)


@dataclass(frozen=True, eq=False)
class Draw(Turn):
    def attempt(self) -> Note:
        return Attempt.DRAW(player=self.player)

    def _objections(self, game: Game) -> list[Note]:
        return self._lacks_action("404.1(1)")

    def _carry_out(self, game: Game) -> None:
        with game.under(Flow.TAKES_DRAW("404.1(1) 403.3(1)", player=self.player)):
            self._spend_action(game, "404.1(1)")
            zones.draw(game, self.player, 1, "404.1(1)")


@dataclass(frozen=True, eq=False)
class Play(Turn):
    card: Card
    realm: Realm | None = None
    targets: tuple[Card, ...] = ()

    def attempt(self) -> Note:
        return Attempt.PLAY(player=self.player, card=self.card)

    def _permission(self) -> playing.Permission:
        return playing.Permission(as_from_hand=self.card.pile is self.player.deck)

    def _objections(self, game: Game) -> list[Note]:
        player, card = self.player, self.card
        if card not in playable(game, player):
            return [Why.NOT_IN_HAND("404.2(2)", card=card, player=player)]
        is_attuned = v.Keyword.ATTUNED in card.printed.keywords
        reasons = [] if is_attuned else self._lacks_action("404.2(2)")
        if self.realm and card.printed.type is v.CardType.SPELL:
            reasons.append(Why.SPELL_IN_REALM("404.2(2)"))
        elif self.realm:
            reasons += playing.not_active(game, self.realm)
        texts = playing.texts_on_play(card)
        reasons += _bad_targets(game, Effect(card, player, self.realm), texts, self.targets)
        return reasons + playing.objections(game, player, card, self._permission())

    def _carry_out(self, game: Game) -> None:
        card = self.card
        with game.under(Flow.PLAYS("404.2(2) 403.3(2)", player=self.player, card=card)):
            if v.Keyword.ATTUNED in card.printed.keywords:
                game.record(Flow.FREE("403.3(5)", why=Why.ATTUNED(card=card)))
                game.record(Gap.ATTUNED_CONDITIONS("403.3(5) 404.5(2)", card=card))
            else:
                is_land = card.printed.type is v.CardType.LAND
                self._spend_action(game, "404.2(4)" if is_land else "404.2(2)")
            playing.play(game, self.player, card, self._permission(), self.realm, self.targets)


def playable(game: Game, player: Player) -> list[Card]:
    from_deck = queries.applied(game, v.Trait.PLAYS_FROM_DECK, player)
    return [*player.hand, *(player.deck[:1] if from_deck else [])]


@dataclass(frozen=True, eq=False)
class Attack(Turn):
    realm: Realm | None = None
    free: bool = False
    #: If any Wonders are named, they must be all of the player's in that realm.
    wonders: tuple[Card, ...] = ()

    def attempt(self) -> Note:
        return Attempt.ATTACK(player=self.player)

    def _realm(self, game: Game) -> Realm | None:
        return self.realm or (game.realm_of(self.wonders[0]) if self.wonders else None)

    def _objections(self, game: Game) -> list[Note]:
        player, realm = self.player, self._realm(game)
        reasons = [] if self.free else self._lacks_action("404.3(1)")
        if self.free and not player.free_attacks:
            reasons.append(Why.NO_FREE_ATTACK("403.3(5)", player=player))
        there = realm.wonders(player) if realm else []
        strays = [card for card in self.wonders if card not in there]
        reasons += [Why.NOT_THERE("404.3.1(3)", card=card, player=player) for card in strays]
        if self.wonders and (left_out := [card for card in there if card not in self.wonders]):
            reasons.append(Why.SUBSET("404.3.1(1) 404.3.1(3)", player=player, cards=left_out))
        return reasons + battle.objections(game, player, realm)

    def _carry_out(self, game: Game) -> None:
        if self.free:
            self.player.free_attacks -= 1
            game.record(Flow.FREE("403.3(5) 404.3.2(1)", why=Why.FREE_ATTACK()))
        else:
            self._spend_action(game, "404.3(1) 403.3(3)")
        battle.fight(game, self.player, self._realm(game) or battle.choose_realm(game, self.player))


def _abilities(card: Card, *, harvest: bool) -> list[v.Activated]:
    return [ability for ability in card.printed.text(v.Activated) if ability.harvest == harvest]


def _cannot_use(game: Game, player: Player, card: Card) -> list[Note]:
    if not card.pile.in_play or card.holder is not player:
        return [Why.NOT_CONTROLLED("404.4(1)", player=player, card=card)]
    source = queries.nullifier(game, card)
    return [Why.NULLIFIED("403.5(3)", card=card, source=source)] if source else []


def _cannot_pay(player: Player, uses: Sequence[Use]) -> list[Note]:
    reasons = [Why.TAPPED("404.4(1)", card=card) for card, a in uses if a.costs.tap and card.tapped]
    if (cost := sum(ability.costs.energy for _, ability in uses)) > player.energy:
        reasons.append(Why.NO_ENERGY("404.4(3)", cost=cost, player=player, energy=player.energy))
    if sum(ability.costs.discard for _, ability in uses) > len(player.hand):
        reasons.append(Why.TOO_FEW_CARDS("404.4(3)", player=player))
    return reasons


def _pay(game: Game, player: Player, card: Card, ability: v.Activated) -> Effect:
    costs, effect = ability.costs, game.effect_of(card, ability.then, "ability", "404.4(1)")
    effect.it = [card]
    if costs.energy:
        player.energy -= costs.energy
        game.record(Flow.PAYS("404.4(3)", player=player, cost=costs.energy, left=player.energy))
    if costs.tap:
        card.tapped = True
        game.record(Flow.TAPS("404.4(1)", card=card))
    discards = zones.choose_discards(game, player, costs.discard, "404.4(3)")
    zones.discard(game, player, discards, "404.4(3)")
    if costs.sacrifice:
        zones.note_last_power(game, [card])
        zones.leave(game, card, card.owner.abyss, Change.SACRIFICED("404.4(3)", card=card))
    return effect


@dataclass(frozen=True, eq=False)
class Activate(Turn):
    #: Naming more than one card is illegal (404.4(4)), but a script can try.
    cards: tuple[Card, ...]
    #: Which of its abilities, from 1.
    number: int | None = None
    targets: tuple[Card, ...] = ()

    def attempt(self) -> Note:
        return Attempt.ACTIVATE(player=self.player, cards=list(self.cards))

    def _each(self, game: Game) -> dict[int, list[Note]]:
        """The objections to each ability that could be meant."""
        player, card, found = self.player, self.cards[0], {}
        effect = game.effect_of(card)
        for number, ability in enumerate(_abilities(card, harvest=False), 1):
            if self.number in (None, number):
                lacking = self._lacks_action("403.3(4) 404.4(3)")
                found[number] = [] if ability.costs.free else lacking
                found[number] += _cannot_pay(player, [(card, ability)])
                found[number] += _bad_targets(game, effect, [ability.then], self.targets)
        return found

    def _objections(self, game: Game) -> list[Note]:
        if len(self.cards) > 1:
            return [Why.ONE_ABILITY("404.4(4)")]
        if reasons := _cannot_use(game, self.player, self.cards[0]):
            return reasons
        each = self._each(game).values()
        return min(each, key=len) if each else [Why.NO_ABILITY("404.4(1)", card=self.cards[0])]

    def _carry_out(self, game: Game) -> None:
        player, card = self.player, self.cards[0]
        legal = [number for number, reasons in self._each(game).items() if not reasons]
        number = game.ask(Number(player, Ask.ABILITY("404.4(1)", card=card), legal))
        ability = _abilities(card, harvest=False)[number - 1]
        with game.under(Flow.ACTIVATES("404.4(1)", player=player, card=card)):
            if ability.costs.free:
                game.record(Flow.FREE("403.3(5)", why=Why.FREE_ABILITY()))
            else:
                self._spend_action(game, "403.3(4) 404.4(3)")
            effect = _pay(game, player, card, ability)
            wanted = v.targets_in(ability.then)
            effect.targets = dict(zip(wanted, self.targets, strict=False))
            game.perform(effect, ability.then)


@dataclass(frozen=True, eq=False)
class Harvest(Turn):
    cards: tuple[Card, ...]

    def attempt(self) -> Note:
        return Attempt.HARVEST(player=self.player, cards=list(self.cards))

    def _unpayable(self, chosen: Sequence[Use] = ()) -> list[Note]:
        """Why these abilities cannot be paid for, whichever the other cards use."""
        rest = self.cards[len(chosen) :]
        ways = product(*([(c, a) for a in _abilities(c, harvest=True)] for c in rest))
        reasons = (_cannot_pay(self.player, [*chosen, *way]) for way in ways)
        first = next(reasons)
        return first if first and all(reasons) else []

    def _choose_uses(self, game: Game) -> list[Use]:
        uses: list[Use] = []
        for card in self.cards:
            each = dict(enumerate(_abilities(card, harvest=True), 1))
            legal = [n for n in each if not self._unpayable([*uses, (card, each[n])])]
            about = Ask.HARVEST("404.4(4)", card=card)
            number = game.ask(Number(self.player, about, legal)) if len(each) > 1 else 1
            uses.append((card, each[number]))
        return uses

    def _objections(self, game: Game) -> list[Note]:
        reasons = []
        for place, card in enumerate(self.cards):
            reasons += _cannot_use(game, self.player, card)
            if card in self.cards[:place]:
                reasons.append(Why.NAMED_TWICE("404.4(4)", card=card))
            if not _abilities(card, harvest=True):
                reasons.append(Why.NO_ABILITY("404.4(4)", card=card))
        return reasons or self._unpayable()

    def _carry_out(self, game: Game) -> None:
        player = self.player
        with game.under(Flow.HARVESTS("404.4(4)", player=player, cards=list(self.cards))):
            game.record(Flow.FREE("403.3(5)", why=Why.HARVEST()))
            paid = [(_pay(game, player, card, a), a.then) for card, a in self._choose_uses(game)]
            for effect, then in paid:
                game.perform(effect, then)


def options(game: Game, player: Player) -> Iterator[Turn]:
    """What a player might do with a turn, legal or not, with realms and targets left open."""
    yield from (Play(player, card) for card in playable(game, player) if card.definition)
    for realm in (realm for realm in game.realms if realm.wonders(player)):
        yield Attack(player, realm)
        if player.free_attacks:
            yield Attack(player, realm, free=True)
    for card in (card for card in game.in_play() if card.holder is player):
        if _abilities(card, harvest=False):
            yield Activate(player, (card,))
        if _abilities(card, harvest=True):
            yield Harvest(player, (card,))
    yield Draw(player)
    yield Pass(player)


@dataclass(frozen=True, eq=False)
class EndRound:
    """Everyone passes from here on."""

    def attempt(self) -> Note:
        return Attempt.END_ROUND()

    def objections(self, game: Game) -> list[Note]:
        return [] if game.round else [Why.MULLIGANS_FIRST("402.1(1) 403(2)")]

    def perform(self, game: Game) -> None:
        this_round = game.round
        while game.round == this_round:
            Pass(game.active).perform(game)


def _pass(game: Game, note: Note) -> None:
    game.under_way = True
    game.passes += 1
    game.active.passes += 1
    game.record(note)


def _move_on(game: Game) -> None:
    """End the turn, and go on until somebody has a turn to decide about."""
    while rounds.end_turn(game) and _must_pass(game, game.active):
        _pass(game, Aside.AUTOMATIC_PASS("404.5(2) 403.4(3)", player=game.active))


_VERBS = {Play: "play", Attack: "attack", Activate: "activate", Harvest: "harvest", Draw: "draw"}


def _must_pass(game: Game, player: Player) -> bool:
    if player.actions:
        return False
    for option in options(game, player):
        if isinstance(option, Play) and option.card.printed.text(Unread):
            continue
        if not isinstance(option, Pass) and not option.objections(game):
            why = Why.COULD(what=f"{_VERBS[type(option)]} for free")
            game.record(Aside.NO_AUTOMATIC_PASS("404.5(2) 403.4(3)", player=player, why=why))
            return False
    if unknown := any(c.is_unknown or c.printed.text(Unread) for c in playable(game, player)):
        game.record(Aside.NO_AUTOMATIC_PASS("404.5(2)", player=player, why=Why.UNKNOWN_CARDS()))
    return not unknown
