"""A scenario's board as a game of Kravestorm."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

from lark import Token

from engine.kernel import CannotRule, Decider, Pile, Trace, Unread, listed, parts_of
from engine.kravestorm import Board, Earlier, Happened, Placed, Seat, lay_out
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Change, Flow, Why
from engine.kravestorm.vocabulary import CardDefinition, CardType, object_kinds
from scenario_dsl.games.kravestorm import by_hand, cards, so_far
from scenario_dsl.games.kravestorm.card_text import BoardCard
from scenario_dsl.games.kravestorm.references import CAPITAL_ALPHA
from scenario_dsl.games.kravestorm.table import KravestormTable
from scenario_dsl.games.kravestorm.transformer import PHASES
from scenario_dsl.syntax import (
    TEXT_IGNORED,
    Detail,
    Entry,
    Mistake,
    Ref,
    Row,
    did_you_mean,
    key,
    quote,
)
from scenario_dsl.table import Assumed, Placing, Setup, name_of, said_at

MAX_CARDS = 600
MAX_IN_PLAY = 80
#: As `Seat.cards` has them, by which copies are numbered.
ZONE_ORDER = ("capital", "garrison", "upgrades", "nektheries", "hand", "deck", "discard", "buried")

_HOLDS = {
    "garrison": ({CardType.KRAVER}, "A Garrison holds only Kravers (9.6.2)."),
    "upgrades": (v.UPGRADES - v.NEKTHERIES, "Only an Upgrade is attached like this (23.1.2)."),
    "nektheries": (v.NEKTHERIES, "Only Nektheries stand in this row (22.2.6)."),
    "capital": ({CardType.CAPITAL}, "This must be a Capital."),
}
_DECK_CARDS = (
    set(CardType) - {CardType.CAPITAL, CardType.CAPITAL_NEKTHERY, CardType.ALPHA_NEKTHERY},
    "The Capital Kit stays in the Capital Zone (9.5.3).",
)
_NO_ROOM = (Why.NO_ROOM, Why.NO_ROOM_AFTER_SWAP, Why.OVER_CAPACITY, Aside.OVER_CAPACITY)
_ASSUMED = {
    "hp": Assumed("a Capital of 20 HP", Change.LOSES_BY_CAPITAL, Flow.TIEBREAK),
    "max hp": Assumed("a maximum of 20 Capital HP", Change.HEALED_TO_MAXIMUM),
    "garrison limit": Assumed("a Garrison limit of 4", *_NO_ROOM),
    "nektheries": Assumed(
        "the Kit's three Nektheries, Ready and producing 1 Brone each", Why.CANNOT_PAY
    ),
    "deck": Assumed("a Deck of 20 unknown cards", Change.LOSES_BY_DECK),
}


class _Location(NamedTuple):
    seat: Seat
    zone: v.Zone
    card: Placed


class KravestormSetup(Setup[Board]):
    """The engine lays a game out from a `Board`, so that is arranged just once.

    Here the `definition` of an entry is a `Placed`: the card, with the state in its brackets.
    """

    table = KravestormTable
    repeatable = ("in effect", "already played a nekthery", "attacked", "used", "earlier")
    signs_of = MappingProxyType(
        {
            "attack cost 0": (Flow.ATTACKS,),
            "attack 0": (Flow.ATTACKS,),
            "garrison limit 4": _NO_ROOM,
        }
    )
    figures_example = "kraver, hp 3"
    _count = 0

    def check(self) -> None:
        self._in_effect: list[Earlier] = []
        self._happened: list[Happened] = []
        self.board = self.arrange(Decider(), Trace())

    def lay_out(self, decider: Decider, trace: Trace) -> KravestormTable:
        try:
            return KravestormTable(lay_out(self.board, decider, trace))
        except CannotRule as stop:
            raise Mistake(self.text.place, str(stop)) from None

    # Reading the lines

    def check_seats(self) -> None:
        seats = self.text.seats
        if len(seats) < 2:
            advice = "Add a line for each, even one with no cards: player Ben"
            raise Mistake(self.text.place, "A game needs at least two players (1.1).", advice)
        if len(seats) > 4:
            raise Mistake(seats[4][0], "A game has at most four players (1.1).", "Remove a player.")

    def given_twice(self, player: str | None, row: Row) -> str:
        return f"{player} already has a line for this."

    def label_taken(self, label: Token) -> Mistake:
        return Mistake(label, f"“{label}” already names another card.", "Pick another label.")

    def define(self, name: Token, details: tuple[Detail, ...]) -> CardDefinition:
        """With a maximum given, `hp` is the card's state and the maximum is what is printed."""
        printed = [detail for detail in details if detail.name not in cards.STATE]
        if any(detail.name == "max hp" for detail in printed):
            printed = [detail for detail in printed if detail.name != "hp"]
            printed = [d._replace(name="hp") if d.name == "max hp" else d for d in printed]
        return cards.define(name, printed)

    @cached_property
    def _spot_cards(self) -> dict[str, CardDefinition]:
        """Any line may name a card that another defines on the spot; the first such counts."""
        found: dict[str, CardDefinition] = {}
        for entry in (entry for _, row in self.rows for entry in row.entries):
            if entry.name and _defines(entry):
                found.setdefault(key(entry.name), self.define(entry.place, entry.details))
        return found

    def read(self, entry: Entry, row: Row) -> Placing:
        is_capital = row.what == "capital"
        return Placing(entry, self._capital(entry) if is_capital else self._card(entry, row.what))

    def _as_entered(self, definition: CardDefinition, entry: Entry) -> CardDefinition:
        if not entry.ignores_text:
            return definition
        is_spot = key(definition.name) in self._spot_cards
        ignoring: CardDefinition = self.ignoring(definition, on_the_spot=is_spot)
        return ignoring

    def without_text(
        self, card: CardDefinition, *, all_of_it: bool, keeps_keywords: bool
    ) -> CardDefinition:
        unread = {each.paragraph for each in card.text(Unread)}
        ends_unread = not unread.isdisjoint(self.text_of(card.name)[-1:])
        return by_hand.without_text(
            card, all_of_it=all_of_it, keeps_keywords=keeps_keywords, ends_unread=ends_unread
        )

    def kept_of(self, definition: CardDefinition) -> list[str]:
        kept = {
            "what it produces": definition.produces.amounts,
            "what it attaches to": definition.attaches_to,
        }
        return [words for words, is_said in kept.items() if is_said]

    def _lookup(self, name: str) -> CardDefinition | None:
        found: CardDefinition | None = self._spot_cards.get(name) or self.text.cards.find(name)
        return found or cards.KIT.get(name)

    def _definition(self, entry: Entry) -> CardDefinition:
        assert entry.name is not None
        found = self._lookup(key(entry.name))
        if _defines(entry) and found:
            return replace(self.define(entry.place, entry.details), name=found.name)
        if found is None:
            spot = (definition.name for definition in self._spot_cards.values())
            known = [*self.text.cards.names(), *spot, "Capital-Nekthery", "Alpha Nekthery"]
            define = f'Define it with a `card` line, or on the spot: "{entry.name}" (kraver, hp 3)'
            advice = did_you_mean(entry.name, known, define) + self.without_its_text(entry)
            advice += self.text.cards.how_to_get_cards()
            raise Mistake(entry.place, f"No card called “{entry.name}” is defined.", advice)
        return found

    def _card(self, entry: Entry, row: str) -> Placed:
        self._count += entry.copies
        if self._count > MAX_CARDS:
            raise Mistake(entry.place, f"A board may have at most {MAX_CARDS} cards.")
        if entry.name is None:
            if row in _HOLDS and entry.copies:
                message = "Cards in play are public, so each needs its name."
                raise Mistake(entry.place, message, 'Write, for example: "Imp" (kraver, hp 2)')
            return Placed()
        definition = self._as_entered(self._definition(entry), entry)
        types, rule = _HOLDS.get(row, _DECK_CARDS)
        if definition.type not in types:
            message = f"“{entry.name}” cannot be here: its type is {definition.type}."
            raise Mistake(entry.place, message, rule)
        placed = _with_state(definition, entry, in_play=row in _HOLDS)
        if row == "garrison" and placed.definition.hp is None:
            raise Mistake(entry.place, f"“{entry.name}” has no HP.", "Add it to the card: hp 3")
        if row in _HOLDS and v.Variable.X in parts_of(tuple(definition.text(v.Continuous))):
            message = f"What “{entry.name}” does depends on the X that was paid for it."
            advice = "Play it in the script, or write the number in its text."
            raise Mistake(entry.place, message, advice)
        return placed

    def _capital(self, entry: Entry) -> Placed:
        if entry.name and (self._lookup(key(entry.name)) or _defines(entry)):
            return self._card(entry, "capital")
        # A Capital's name seldom matters, so it needs no definition; but a near miss is a typo.
        if entry.name and (advice := did_you_mean(entry.name, self.text.cards.names("capital"))):
            raise Mistake(entry.place, f"No card called “{entry.name}” is defined.", advice)
        plain = replace(v.DEFAULT_CAPITAL, name=entry.name or v.DEFAULT_CAPITAL.name)
        hp = max([plain.hp or 0, *(d.value for d in entry.details if d.name == "hp")])
        return _with_state(self._as_entered(replace(plain, hp=hp), entry), entry, in_play=True)

    # Arranging the board

    def new_game(self, players: list[str], decider: Decider, trace: Trace) -> Board:
        self._seats = list(map(Seat, players))
        for seat in self._seats:
            for what in ZONE_ORDER:
                if what != "capital" and self.lines(seat, what):
                    setattr(seat, what, Pile(what))
        turn = self.text.turn
        phase = PHASES[turn.step] if turn and turn.step else v.Phase.FIRST_PLAY
        active = str(turn.player) if turn else None
        return Board(self._seats, active, phase, self._in_effect, self._happened)

    def players(self, game: Board) -> Sequence[Seat]:
        return game.seats

    def pile_for(self, game: Board, player: Seat, what: str) -> Pile[Placed]:
        pile: Pile[Placed] = Pile(what) if what == "capital" else getattr(player, what)
        return pile

    def put(self, game: Board, pile: Pile[Placed], definition: Placed, entry: Entry) -> Placed:
        pile.append(replace(definition))
        return pile[-1]

    def fill_in(self, game: Board) -> None:
        for seat in game.seats:
            for row in self.lines(seat, "capital"):
                (seat.capital,) = self.placed[row]
            if not self.lines(seat, "nektheries"):
                for kit in seat.nektheries:
                    kit.definition = self._lookup(key(kit.definition.name)) or kit.definition
            if len(seat.garrison) + len(seat.upgrades) + len(seat.nektheries) > MAX_IN_PLAY:
                first = next(row for name, row in self.rows if name == seat.name)
                message = f"A player may have at most {MAX_IN_PLAY} cards in play."
                raise Mistake(first.place, message)
        self._name_cards([each.card for each in self._locations()])

    def _name_cards(self, on_board: list[Placed]) -> None:
        known = [p.definition for p in on_board if p.definition is not v.UNKNOWN_CARD]
        for alpha in (card for card in known if card.type is CardType.ALPHA_NEKTHERY):
            self.names[CAPITAL_ALPHA] = alpha.name
        labels = [placed.label for placed in on_board if isinstance(placed.label, Token)]
        self.take_names((card.name for card in known), labels)
        for placed in on_board:
            placed.label = str(placed.label) if placed.label else None

    def apply(self, game: Board, player: Seat, row: Row) -> None:
        if row.host:
            for upgrade in self.placed[row]:
                upgrade.host = self._find(row.host, player, (v.Zone.GARRISON, v.Zone.CAPITAL))
        elif row.what == "nekthar":
            player.nekthar = row.value
        elif row.what == "kit":
            for placed in player.nektheries:
                if placed.definition.type in v.KIT_NEKTHERIES:
                    placed.position = row.value
        elif row.what == "already played a nekthery":
            player.played_nekthery = True
        elif row.what == "attacked":
            for ref in row.value:
                self._find(ref, player, (v.Zone.GARRISON,)).attacked = True
        elif row.what == "used":
            for ref in row.value:
                so_far.mark_used(self._find(ref, player), ref)
        elif row.what == "earlier":
            self._happened.append(so_far.happened(row, player, self._find))
        elif row.what == "in effect":
            self._in_effect.append(self._earlier(player, row))

    def _locations(self) -> list[_Location]:
        return [_Location(seat, zone, card) for seat in self._seats for zone, card in seat.cards()]

    def _find(self, ref: Ref, near: Seat, zones: tuple[v.Zone, ...] = ()) -> Placed:
        """A card on the board. In `zones`, it is looked for on `near`'s side first."""
        if ref.name is None:
            if ref.player is None or ref.special not in (None, "capital"):
                raise Mistake(ref.place, "This must be a card on the board.")
            return next(seat.capital for seat in self._seats if seat.name == ref.player)
        name = key(ref.name)
        copies = (
            c
            for c in self._locations()
            if name in (key(c.card.label or ""), key(c.card.definition.name))
        )
        found = [
            each
            for number, each in enumerate(copies, 1)
            if ref.copy in (None, number) and ref.player in (None, each.seat.name)
            if not zones or each.zone in zones
        ]
        if zones:
            found = [each for each in found if each.seat is near] or found
        found = [each for each in found if key(each.card.label or name) == name] or found
        if not found:
            advice = did_you_mean(ref.name, (n for k, n in self.names.items() if k != name))
            advice = advice or "Put it on the board, under a player."
            raise Mistake(ref.place, f"No card in play is called “{ref.name}”.", advice)
        if len(found) > 1:
            raise _ambiguous(ref, found)
        return found[0].card

    def _earlier(self, seat: Seat, row: Row) -> Earlier:
        text = cards.in_effect(row.value, row.place)
        meanings: dict[v.Selector, Placed | str] = {}
        for word in parts_of(text):
            if isinstance(word, BoardCard) and (ref := word.ref):
                is_player = ref.player and not ref.name and not ref.special
                meanings[word] = str(ref.player) if is_player else self._find(ref, seat)
        with said_at(row.place):
            named = {word: self._kind_of(meant) for word, meant in meanings.items()}
            v.check_in_effect(text, named)
        return Earlier(seat.name, text, meanings)

    def _kind_of(self, meant: Placed | str) -> object_kinds.Kind:
        if isinstance(meant, str):
            return object_kinds.Kind.PLAYER
        zone = next(each.zone for each in self._locations() if each.card is meant)
        return object_kinds.of_card(meant.definition.type, zone)

    # What was left out

    def finish(self, game: Board) -> None:
        given = {seat.name: self._given(seat) for seat in game.seats}
        for what, assumed in _ASSUMED.items():
            names = [name for name in given if what not in given[name]]
            if len(names) == len(given):
                self.assume(f"Each player has {assumed}.", *assumed.signs)
            elif names:
                verb = "have" if len(names) > 1 else "has"
                self.assume(f"{listed(names)} {verb} {assumed}.", *assumed.signs)
        for assumed in so_far.assumptions(each.card.definition for each in self._locations()):
            self.assume(assumed, *assumed.signs)
        if not self.text.turn or not self.text.turn.step:
            phase = f"It is {game.active or game.seats[0].name}'s First Play Phase."
            whose = () if self.text.turn else (Why.NOT_THEIR_TURN,)
            self.assume(phase, Why.NOT_THE_ATTACK_PHASE, *whose)

    def _given(self, seat: Seat) -> set[str]:
        """Those of `_ASSUMED` that a player's lines settle, or that another assumption covers."""
        given = {what for what in ("nektheries", "deck") if self.lines(seat, what)}
        if self.lines(seat, "kit"):
            given.add("nektheries")
        for entry in (row.entries[0] for row in self.lines(seat, "capital")):
            stated = {detail.name: detail.value for detail in entry.details}
            given |= stated.keys()
            if "max hp" in stated or stated.get("hp", 0) >= 20:
                given |= {"hp", "max hp"}
            if self._lookup(key(entry.name or "")):
                given |= {"hp", "max hp", "garrison limit"}
        return given if "hp" in given else given | {"max hp"}


def _ambiguous(ref: Ref, places: list[_Location]) -> Mistake:
    counts = Counter(f"{seat.name}'s {zone}" for seat, zone, _ in places)
    where = listed(f"{count} in {place}" for place, count in counts.items())
    owners = Counter(each.seat.name for each in places)
    how = f'one on the board, as in "{ref.name}" as "left one", and name it "left one".'
    advice = f"Label {how}"
    if sole := [name for name, count in owners.items() if count == 1]:
        whose = listed((f"{name_of(name)}'s {quote(ref.name or '')}" for name in sole), "or")
        advice = f"Write {whose}. Or label {how}"
    return Mistake(ref.place, f"“{ref.name}” could mean {len(places)} cards: {where}.", advice)


def _defines(entry: Entry) -> bool:
    return any(detail.name == "type" for detail in entry.details)


def _with_state(definition: CardDefinition, entry: Entry, *, in_play: bool) -> Placed:
    placed = Placed(definition, entry.label)
    said: dict[str, Any] = {}
    for name, value, place in _state(entry):
        _check_state(definition, Detail(name, value, place), in_play)
        if said.setdefault(name, value) != value:
            message = f"The brackets already give this card's {name}."
            raise Mistake(place, message, "Keep one of the two.")
        if name == "max hp":
            placed.definition = replace(placed.definition, hp=value)
        elif name in ("garrison limit", "starting hand"):
            placed.definition = replace(placed.definition, **{name.replace(" ", "_"): value})
        else:
            setattr(placed, "owner" if name == "owned by" else name, value)
    if placed.definition.hp is None and placed.hp is not None:
        placed.definition = replace(placed.definition, hp=placed.hp)
    return placed


def _state(entry: Entry) -> list[Detail]:
    details = [detail for detail in entry.details if detail.name != TEXT_IGNORED]
    if not _defines(entry):
        return details
    has_maximum = any(detail.name == "max hp" for detail in entry.details)
    return [d for d in details if d.name in cards.STATE or (d.name == "hp" and has_maximum)]


def _check_state(definition: CardDefinition, detail: Detail, in_play: bool) -> None:
    name, _, place = detail
    is_capital = definition.type is CardType.CAPITAL
    allowed = {*cards.STATE, "hp", "max hp"}
    if name not in (allowed | {"garrison limit", "starting hand"} if is_capital else allowed):
        advice = f'To define the card here, start with its type: "{definition.name}" (kraver, ...)'
        raise Mistake(place, f"“{place}” is printed on a card; brackets give its state.", advice)
    if not in_play and name != "owned by":
        advice = "Out of play it is as printed (9.1.4)."
        raise Mistake(place, f"Only a card in play has “{place}”.", advice)
    if is_capital and name in ("position", "owned by"):
        raise Mistake(place, "A Capital is not turned, and never changes hands.", "Leave this out.")
