"""Turns a scenario's board lines into the engine's `Board`."""

from collections import Counter
from dataclasses import replace
from typing import Any

from engine.kernel import CannotRule, Decider, Trace, listed
from engine.kravestorm import Board, Placed, Seat, lay_out
from engine.kravestorm import vocabulary as v
from engine.kravestorm.board import Earlier
from engine.kravestorm.state.events import Aside, Change, Flow, Why
from engine.kravestorm.vocabulary import CardDefinition, CardType, sense, sorts
from engine.kravestorm.vocabulary.instructions import parts_of
from engine.kravestorm.vocabulary.words import IN_PLAY, KIT_NEKTHERIES, NEKTHERIES, UPGRADES
from scenario_dsl.games.kravestorm import cards
from scenario_dsl.games.kravestorm.builder import PHASES
from scenario_dsl.games.kravestorm.nodes import Pinned
from scenario_dsl.games.kravestorm.table import KravestormTable
from scenario_dsl.syntax.mistakes import Mistake, did_you_mean
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.syntax.words import is_one_word, key, quote
from scenario_dsl.table.dialect import Assumed, BoardText
from scenario_dsl.table.nodes import Detail, Entry, Row

MAX_CARDS = 600
MAX_IN_PLAY = 80
#: As `Seat.cards` has them, by which copies are numbered.
ZONE_ORDER = ("capital", "garrison", "upgrades", "nektheries", "hand", "deck", "discard", "buried")

_HOLDS = {
    "garrison": ({CardType.KRAVER}, "A Garrison holds only Kravers (9.6.2)."),
    "upgrades": (UPGRADES - NEKTHERIES, "Only an Upgrade is attached like this (23.1.2)."),
    "nektheries": (NEKTHERIES, "Only Nektheries stand in this row (22.2.6)."),
    "capital": ({CardType.CAPITAL}, "This must be a Capital."),
}
_DECK_CARDS = (
    set(CardType) - {CardType.CAPITAL, CardType.CAPITAL_NEKTHERY, CardType.ALPHA_NEKTHERY},
    "The Capital Kit stays in the Capital Zone (9.5.3).",
)
#: Any other row may go on over several lines.
_ONCE_ONLY = ("capital", "nekthar", "kit")
_ASSUMED = {
    "hp": Assumed("a Capital of 20 HP", Change.LOSES_BY_CAPITAL, Flow.TIEBREAK),
    "max hp": Assumed("a maximum of 20 Capital HP", Change.HEALED_TO_MAXIMUM),
    "garrison limit": Assumed(
        "a Garrison limit of 4",
        Why.NO_ROOM,
        Why.NO_ROOM_AFTER_SWAP,
        Why.OVER_CAPACITY,
        Aside.OVER_CAPACITY,
    ),
    "nektheries": Assumed(
        "the Kit's three Nektheries, Ready and producing 1 Brone each", Why.CANNOT_PAY
    ),
    "deck": Assumed("a Deck of 20 unknown cards", Change.LOSES_BY_DECK),
}


class KravestormSetup:
    def __init__(self, text: BoardText) -> None:
        _check_player_count(text)
        self._text = text
        self._count = 0
        self._on_the_spot: dict[str, CardDefinition] = {}
        self.names: dict[str, str] = {}
        rows = {str(name): [r for r in lines if isinstance(r, Row)] for name, lines in text.seats}
        self._define_on_the_spot([row for lines in rows.values() for row in lines])
        self._hosts: list[tuple[Placed, Ref, Seat]] = []
        self._seats = [self._seat(name, lines) for name, lines in rows.items()]
        self._name_everything()
        for upgrade, ref, seat in self._hosts:
            upgrade.host = self._host(ref, seat)
        earlier = [e for seat in self._seats for e in self._history(seat, rows[seat.name])]
        turn = text.turn
        phase = PHASES[turn.step] if turn and turn.step else v.Phase.FIRST_PLAY
        self.board = Board(self._seats, turn and str(turn.player), phase, earlier)
        self.assumed = self._assumptions(rows)

    def lay_out(self, decider: Decider, trace: Trace) -> KravestormTable:
        try:
            return KravestormTable(lay_out(self.board, decider, trace))
        except CannotRule as stop:
            raise Mistake(self._text.place, str(stop)) from None

    def _define_on_the_spot(self, rows: list[Row]) -> None:
        for entry in (entry for row in rows for entry in row.entries):
            if entry.name and _defines(entry):
                self._on_the_spot.setdefault(key(entry.name), _spot_definition(entry))

    def _seat(self, name: str, rows: list[Row]) -> Seat:
        seat = Seat(name)
        given: set[str] = set()
        # `kit` turns the Kit's cards in whatever row of Nektheries is given, so it comes last.
        for row in sorted(rows, key=lambda row: row.what == "kit"):
            if row.what in given and row.what in _ONCE_ONLY:
                raise Mistake(
                    row.place, f"{name} already has a line for this.", "Keep one of them."
                )
            self._fill(seat, row, continued=row.what in given)
            given.add(row.what)
        if "nektheries" not in given:
            for placed in seat.nektheries:
                placed.definition = self._lookup(key(placed.definition.name)) or placed.definition
        if len(seat.garrison) + len(seat.upgrades) + len(seat.nektheries) > MAX_IN_PLAY:
            raise Mistake(rows[0].place, f"A player may have at most {MAX_IN_PLAY} cards in play.")
        return seat

    def _fill(self, seat: Seat, row: Row, *, continued: bool) -> None:
        if row.what == "capital":
            seat.capital = self._capital(row.entries[0])
        elif row.what == "nekthar":
            seat.nekthar = row.value
        elif row.what == "kit":
            for placed in seat.nektheries:
                if placed.definition.type in KIT_NEKTHERIES:
                    placed.position = row.value
        elif row.what not in ("in effect", "played", "attacked"):
            placed_cards = [p for entry in row.entries for p in self._placed(entry, row.what)]
            setattr(seat, row.what, (getattr(seat, row.what) if continued else []) + placed_cards)
            self._hosts += [(placed, row.host, seat) for placed in placed_cards if row.host]

    def _lookup(self, name: str) -> CardDefinition | None:
        found: CardDefinition | None = self._on_the_spot.get(name) or self._text.cards.find(name)
        return found or cards.KIT.get(name)

    def _definition(self, entry: Entry) -> CardDefinition:
        assert entry.name is not None
        found = self._lookup(key(entry.name))
        if _defines(entry) and found:
            return replace(_spot_definition(entry), name=found.name)
        if found is None:
            spot = (definition.name for definition in self._on_the_spot.values())
            known = [*self._text.cards.names(), *spot, "Capital-Nekthery", "Alpha Nekthery"]
            define = f'Define it with a `card` line, or on the spot: "{entry.name}" (kraver, hp 3)'
            advice = did_you_mean(entry.name, known, define)
            raise Mistake(entry.place, f"No card called “{entry.name}” is defined.", advice)
        return found

    def _placed(self, entry: Entry, row: str) -> list[Placed]:
        self._count += entry.copies
        if self._count > MAX_CARDS:
            raise Mistake(entry.place, f"A board may have at most {MAX_CARDS} cards.")
        if entry.name is None:
            if row in _HOLDS and entry.copies:
                raise Mistake(
                    entry.place,
                    "Cards in play are public, so each needs its name.",
                    'Write, for example: "Imp" (kraver, hp 2)',
                )
            return [Placed()] * entry.copies
        definition = self._definition(entry)
        types, rule = _HOLDS.get(row, _DECK_CARDS)
        if definition.type not in types:
            raise Mistake(
                entry.place, f"“{entry.name}” cannot be here: its type is {definition.type}.", rule
            )
        placed = _with_state(definition, entry, in_play=row in _HOLDS)
        if row == "garrison" and placed.definition.hp is None:
            raise Mistake(entry.place, f"“{entry.name}” has no HP.", "Add it to the card: hp 3")
        if row in _HOLDS and v.Variable.X in parts_of(tuple(definition.text(v.Continuous))):
            message = f"What “{entry.name}” does depends on the X that was paid for it."
            advice = "Play it in the script, or write the number in its text."
            raise Mistake(entry.place, message, advice)
        return [replace(placed) for _ in range(entry.copies)]

    def _capital(self, entry: Entry) -> Placed:
        if entry.name and (self._lookup(key(entry.name)) or _defines(entry)):
            return self._placed(entry, "capital")[0]
        # A Capital's name seldom matters, so it needs no definition; but a near miss is a typo.
        defined = (self._lookup(key(name)) for name in self._text.cards.names())
        capitals = [card.name for card in defined if card and card.type is CardType.CAPITAL]
        if entry.name and (advice := did_you_mean(entry.name, capitals)):
            raise Mistake(entry.place, f"No card called “{entry.name}” is defined.", advice)
        plain = replace(v.DEFAULT_CAPITAL, name=entry.name or v.DEFAULT_CAPITAL.name)
        hp = max([plain.hp or 0, *(d.value for d in entry.details if d.name == "hp")])
        return _with_state(replace(plain, hp=hp), entry, in_play=True)

    def _name_everything(self) -> None:
        known = [
            p for seat in self._seats for _, p in seat.cards() if p.definition is not v.UNKNOWN_CARD
        ]
        for placed in known:
            self.names[key(placed.definition.name)] = placed.definition.name
            if placed.definition.type is CardType.ALPHA_NEKTHERY:
                self.names["capital-alpha nekthery"] = placed.definition.name
        for placed in (placed for placed in known if placed.label):
            label: Any = placed.label
            if key(label) in self.names:
                raise Mistake(
                    label, f"“{label}” already names another card.", "Pick another label."
                )
            placed.label = self.names[key(label)] = str(label)

    def _find(self, ref: Ref, near: Seat, rows: tuple[v.Zone, ...] = ()) -> Placed:
        """A card on the board, looked for on `near`'s side first."""
        seats = [seat for seat in self._seats if ref.player in (None, seat.name)]
        if ref.name is None:
            if ref.player is None or ref.special not in (None, "capital"):
                raise Mistake(ref.place, "This must be a card on the board.")
            return seats[0].capital
        name = key(ref.name)
        copies = [
            (seat, placed, zone)
            for seat in self._seats
            for zone, placed in seat.cards()
            if name in (key(placed.label or ""), key(placed.definition.name))
        ]
        found = [
            (seat, placed, zone)
            for number, (seat, placed, zone) in enumerate(copies, 1)
            if ref.copy in (None, number) and ref.player in (None, seat.name)
            if not rows or zone in rows
        ]
        found = [pair for pair in found if pair[0] is near and rows] or found
        found = [pair for pair in found if key(pair[1].label or name) == name] or found
        if not found:
            advice = did_you_mean(ref.name, (n for k, n in self.names.items() if k != name))
            advice = advice or "Put it on the board, under a player."
            raise Mistake(ref.place, f"No card in play is called “{ref.name}”.", advice)
        if len(found) > 1:
            raise _ambiguous(ref, [(seat, zone) for seat, _, zone in found])
        return found[0][1]

    def _host(self, ref: Ref, seat: Seat) -> Placed:
        return self._find(ref, seat, (v.Zone.GARRISON, v.Zone.CAPITAL))

    def _history(self, seat: Seat, rows: list[Row]) -> list[Earlier]:
        earlier = []
        for row in rows:
            if row.what == "played":
                seat.played_nekthery = True
            elif row.what == "attacked":
                for ref in row.value:
                    self._find(ref, seat, (v.Zone.GARRISON,)).attacked = True
            elif row.what == "in effect":
                earlier.append(self._earlier(seat, row))
        return earlier

    def _earlier(self, seat: Seat, row: Row) -> Earlier:
        parts = row.value.parts if isinstance(row.value, v.Group) else (row.value,)
        words = parts_of(row.value)
        picks = any(isinstance(w, v.Phrase) and w.quantifier is v.Quantifier.TARGET for w in words)
        if picks or not all(isinstance(part, v.Apply | v.Later) for part in parts):
            advice = (
                'Name the card and what lasts, as in: in effect: "Imp" gets +2 attack this turn'
            )
            raise Mistake(row.place, "Only a lasting or delayed effect can be in effect.", advice)
        meanings: dict[v.Selector, Placed | str] = {}
        for word in words:
            if isinstance(word, Pinned) and (ref := word.ref):
                is_player = ref.player and not ref.name and not ref.special
                meanings[word] = str(ref.player) if is_player else self._find(ref, seat)
        with cards.said_at(row.place):
            named = {word: self._sort_of(meant) for word, meant in meanings.items()}
            sense.check_in_effect(row.value, named)
        return Earlier(seat.name, row.value, meanings)

    def _sort_of(self, meant: Placed | str) -> sorts.Sort:
        if isinstance(meant, str):
            return sorts.Sort.PLAYER
        zone = next(z for seat in self._seats for z, placed in seat.cards() if placed is meant)
        where = sorts.IN_PLAY if zone in IN_PLAY else sorts.OUT_OF_PLAY
        return sorts.OF_TYPE[meant.definition.type] & where

    def _assumptions(self, rows: dict[str, list[Row]]) -> list[str]:
        assumed: dict[str, list[str]] = {what: [] for what in _ASSUMED}
        for name, lines in rows.items():
            given = {"nektheries" if row.what == "kit" else row.what for row in lines}
            for entry in (row.entries[0] for row in lines if row.what == "capital"):
                stated = {detail.name: detail.value for detail in entry.details}
                given |= {*stated, *(["hp"] if "max hp" in stated else [])}
                given |= {"max hp"} if stated.get("hp", 0) >= 20 else set()
                if self._lookup(key(entry.name or "")):
                    given |= {"hp", "max hp", "garrison limit"}
            given |= set() if "hp" in given else {"max hp"}
            for what in assumed.keys() - given:
                assumed[what].append(name)
        sentences: list[str] = [
            Assumed(
                f"{'Each player' if len(names) == len(rows) else listed(names)} "
                f"{'have' if 1 < len(names) < len(rows) else 'has'} {_ASSUMED[what]}.",
                *_ASSUMED[what].signs,
            )
            for what, names in assumed.items()
            if names
        ]
        if not self._text.turn or not self._text.turn.step:
            phase = f"It is {self.board.active or self._seats[0].name}'s First Play Phase."
            whose = () if self._text.turn else (Why.NOT_THEIR_TURN,)
            sentences.append(Assumed(phase, Why.NOT_THE_ATTACK_PHASE, *whose))
        return [*sentences, "Any other zone that is not given is empty."]


def _ambiguous(ref: Ref, places: list[tuple[Seat, v.Zone]]) -> Mistake:
    counts = Counter(f"{seat.name}'s {zone}" for seat, zone in places)
    where = listed(f"{count} in {place}" for place, count in counts.items())
    owners = Counter(seat.name for seat, _ in places)
    advice = f'Label one on the board, as in "{ref.name}" as "left one", and name it "left one".'
    if sole := [name for name, count in owners.items() if count == 1]:
        written = (name if is_one_word(name) else quote(name) for name in sole)
        whose = listed((f"{name}'s {quote(ref.name or '')}" for name in written), "or")
        advice = f"Write {whose}. Or l{advice[1:]}"
    return Mistake(ref.place, f"“{ref.name}” could mean {len(places)} cards: {where}.", advice)


def _check_player_count(text: BoardText) -> None:
    if len(text.seats) < 2:
        advice = "Add a line for each, even one with no cards: player Ben"
        raise Mistake(text.place, "A game needs at least two players (1.1).", advice)
    if len(text.seats) > 4:
        raise Mistake(
            text.seats[4][0], "A game has at most four players (1.1).", "Remove a player."
        )


def _defines(entry: Entry) -> bool:
    return any(detail.name == "type" for detail in entry.details)


def _spot_definition(entry: Entry) -> CardDefinition:
    """With a maximum given, `hp` is the card's state and the maximum is what is printed."""
    printed = [detail for detail in entry.details if detail.name not in cards.STATE]
    if any(detail.name == "max hp" for detail in printed):
        printed = [
            d._replace(name="hp") if d.name == "max hp" else d for d in printed if d.name != "hp"
        ]
    return cards.define(entry.place, printed)


def _with_state(definition: CardDefinition, entry: Entry, *, in_play: bool) -> Placed:
    details = _state(entry)
    placed = Placed(definition, entry.label)
    said: dict[str, Any] = {}
    for name, value, place in details:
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
    if not _defines(entry):
        return list(entry.details)
    has_maximum = any(detail.name == "max hp" for detail in entry.details)
    return [d for d in entry.details if d.name in cards.STATE or (d.name == "hp" and has_maximum)]


def _check_state(definition: CardDefinition, detail: Detail, in_play: bool) -> None:
    name, _, place = detail
    is_capital = definition.type is CardType.CAPITAL
    if name not in (
        *cards.STATE,
        "hp",
        "max hp",
        *(("garrison limit", "starting hand") * is_capital),
    ):
        advice = f'To define the card here, start with its type: "{definition.name}" (kraver, ...)'
        raise Mistake(place, f"“{place}” is printed on a card; brackets give its state.", advice)
    if not in_play and name != "owned by":
        raise Mistake(
            place, f"Only a card in play has “{place}”.", "Out of play it is as printed (9.1.4)."
        )
    if is_capital and name in ("position", "owned by"):
        raise Mistake(place, "A Capital is not turned, and never changes hands.", "Leave this out.")
