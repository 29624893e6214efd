"""The board builder for Kravestorm: its players, their zones and the turn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from engine.kravestorm.vocabulary import Phase
from rules_text.errors import InputError
from scenario_dsl.drafts.document import Document, Edit, SeatLines, split_at_commas
from scenario_dsl.drafts.sheet import Control, Group, Sheet
from scenario_dsl.kravestorm.card_sheet import (
    DECK_TYPES,
    CardSheet,
    Properties,
    defining,
    in_brackets,
)
from scenario_dsl.kravestorm.menus import ABILITIES, NEW_CARDS
from scenario_dsl.open_lines import name_of
from scenario_dsl.syntax.words import Statement, Word, key, quote

_EXAMPLE_PLAYERS = ("Ana", "Ben", "Cleo", "Dee")
_ZONES = {"garrison": "Garrison", "hand": "Hand", "discard": "Discard Pile", "deck": "Deck"}
_ZONES["buried"] = "Buried Zone"


def sheet(document: Document, spare_cards: Mapping[str, str]) -> Sheet:
    cards = {
        **spare_cards,
        **{card.name: document.text_of(card) for card in document.cards.values()},
    }
    shelf = _Shelf(document, cards)
    board = Group("board", "board", "Board", controls=_turn(document))
    board.groups = [
        _Seat(document, seat, f"p{n}", shelf).group() for n, seat in enumerate(document.seats)
    ]
    if free := [n for n in _EXAMPLE_PLAYERS if key(n) not in document.players][
        : 4 - len(document.seats)
    ]:
        like = document.seats[0].head if document.seats else None
        edit = document.inserting(document.board_end, f"player {free[0]}", like)
        board.controls.append(
            Control("board.add", "Add a player", "button", lambda _: document.edited(edit))
        )
    return Sheet(document.text, board, document.script_groups())


def _turn(document: Document) -> list[Control]:
    if not document.seats:
        return []
    statement, turn = document.turn or (None, None)
    active = str(turn.player) if turn else document.seats[0].name
    phase = str(turn.step) if turn and turn.step else Phase.FIRST_PLAY.lower()

    def written(player: str, step: str) -> str:
        line = f"turn {name_of(player)}, {step}"
        if statement:
            return document.edited(document.replacing(statement.words, line))
        return document.edited(document.inserting(document.board_end, line, document.seats[0].head))

    players = {seat.name: seat.name for seat in document.seats}
    phases = {step.lower(): str(step) for step in Phase}
    return [
        Control(
            "turn.player", "Whose turn", "choice", partial(written, step=phase), active, players
        ),
        Control("turn.step", "Step", "menu", partial(written, active), phase, phases),
    ]


class _Shelf:
    """The cards that can be added to the board: new ones, and those already defined somewhere."""

    def __init__(self, document: Document, cards: Mapping[str, str]) -> None:
        self.document = document
        self.cards = cards

    def new(self, noun: str, properties: str) -> tuple[str, Edit]:
        names = (f"{noun} {number}" for number in count(1))
        name = quote(next(name for name in names if key(name) not in self.document.quoted))
        return name, defining(self.document, f"card {name}: {properties}")

    def reused(self, name: str) -> tuple[str, list[Edit]]:
        known = key(name) in self.document.cards
        return quote(name), [] if known else [defining(self.document, self.cards[name])]

    def options(self, types: Sequence[str]) -> dict[str, str]:
        """Each card of these types by name, with its properties."""
        heads = {
            name: text.partition("\n")[0].rpartition('":')[2].strip()
            for name, text in self.cards.items()
        }
        fitting = (name for name, head in heads.items() if head.partition(",")[0].lower() in types)
        return {name: f"{name} ({heads[name]})" for name in sorted(fitting, key=key)}


class _Seat:
    def __init__(self, document: Document, seat: SeatLines, group_id: str, shelf: _Shelf) -> None:
        self.document = document
        self.seat = seat
        self.id = group_id
        self.shelf = shelf

    def group(self) -> Group:
        group = Group(self.id, "player", self.seat.name)
        group.controls = [self._capital_number("Capital HP", "hp", 20)]
        group.groups = [*map(self._zone, _ZONES), self._more()]
        return group

    def _lines(self, what: str) -> list[Statement]:
        return [statement for statement, row in self.seat.lines if row.what == what]

    def _new_line(self, text: str) -> Edit:
        return self.document.inserting(self.seat.last_line, text, self.seat.head, 1)

    def _setting_line(self, what: str, text: str | None) -> str:
        document, lines = self.document, self._lines(what)
        if not lines:
            return document.edited(self._new_line(text)) if text else document.text
        return document.edited(
            document.replacing(lines[0].words, text) if text else document.deleting(lines[0])
        )

    # Zones

    def _entries(self, what: str) -> list[tuple[Statement, list[Word]]]:
        found = []
        for statement in self._lines(what):
            words = statement.words[1:]
            if what == "upgrades":
                words = words[: max(i for i, w in enumerate(words) if _is(w, "on"))]
            while words and words[0].kind == "word":  # "pile", "zone" or "empty"
                words = words[1:]
            found += [(statement, item) for item in split_at_commas(words)]
        return found

    def _adding(self, what: str, entry: str) -> Edit:
        if entries := self._entries(what):
            return self.document.appending(entries[-1][1], f", {entry}")
        if lines := self._lines(what):
            return self.document.replacing(lines[0].words, f"{what} {entry}")
        # A Deck that was not given was 20 unknown cards, which stay under the new one.
        rest = ", 19 cards" if what == "deck" and entry.startswith('"') else ""
        return self._new_line(f"{what} {entry}{rest}")

    def _removing(self, what: str, statement: Statement, words: list[Word]) -> str:
        document = self.document
        others = [item for line, item in self._entries(what) if line is statement]
        if len(others) == 1:
            return document.edited(document.deleting(statement))
        kept = ", ".join(document.typed(item) for item in others if item != words)
        return document.edited(document.replacing([others[0][0], others[-1][-1]], kept))

    def _zone(self, what: str) -> Group:
        zone = Group(
            f"{self.id}.{what}", "zone", _ZONES[what], minor=what not in ("garrison", "hand")
        )
        entries = self._entries(what)
        for place, (statement, words) in enumerate(entries):
            if any(word.kind == "quoted" for word in words):
                card = CardSheet(self.document, f"{zone.id}.{place}", words, what == "garrison")
                zone.groups.append(self._card(card, what, statement, words))
                zone.groups[-1].controls += self._shifts(card.id, what, place)
        zone.controls = self._adders(zone.id, NEW_CARDS[what], partial(self._adding, what), what)
        if what != "garrison":
            zone.controls.append(self._unknown_cards(zone.id, what))
        zone.summary = ", ".join(card.title for card in zone.groups)
        return zone

    def _card(self, card: CardSheet, what: str, statement: Statement, words: list[Word]) -> Group:
        group = card.group()
        remove = partial(self._removing, what, statement, words)
        group.controls.append(Control(f"{card.id}.remove", "Remove", "button", lambda _: remove()))
        if what == "garrison":
            group.groups.append(self._upgrades(card.id, card.reference, {"Upgrade": "upgrade"}))
        return group

    def _shifts(self, group_id: str, what: str, place: int) -> list[Control]:
        document, entries = self.document, [words for _, words in self._entries(what)]

        def swapped(other: int, _: str) -> str:
            one, two = entries[place], entries[other]
            edits = (document.replacing(a, document.typed(b)) for a, b in ((one, two), (two, one)))
            return document.edited(*edits)

        ways = {"garrison": ("left", "right"), "deck": ("up", "down")}.get(what, ())
        return [
            Control(f"{group_id}.{way}", f"Move {way}", "button", partial(swapped, other))
            for way, other in zip(ways, (place - 1, place + 1), strict=False)
            if 0 <= other < len(entries)
        ]

    def _adders(
        self, group_id: str, new: Mapping[str, str], placing: Callable[[str], Edit], what: str
    ) -> list[Control]:
        def add_new(noun: str, _: str) -> str:
            name, definition = self.shelf.new(noun, new[noun])
            return self.document.edited(definition, placing(name))

        def reuse(name: str) -> str:
            quoted, definitions = self.shelf.reused(name)
            return self.document.edited(*definitions, placing(quoted))

        controls = [
            Control(
                f"{group_id}.add-{noun.lower().replace(' ', '-')}",
                f"Add {noun}",
                "button",
                partial(add_new, noun),
            )
            for noun in new
        ]
        in_play = what in ("garrison", "upgrades")
        types = [text.partition(",")[0] for text in new.values()] if in_play else DECK_TYPES
        if options := self.shelf.options(types):
            controls.append(
                Control(f"{group_id}.reuse", "Add a known card", "menu", reuse, None, options)
            )
        return controls

    def _unknown_cards(self, group_id: str, what: str) -> Control:
        unknown = [
            words for _, words in self._entries(what) if all(w.kind != "quoted" for w in words)
        ]
        assumed = 20 if what == "deck" and not self._lines(what) else 0

        def counted(value: str) -> str:
            text = f"{value} cards"
            edit = (
                self.document.replacing(unknown[-1], text) if unknown else self._adding(what, text)
            )
            return self.document.edited(edit)

        number = int(unknown[-1][0].value) if unknown else assumed
        return Control(f"{group_id}.unknown", "Unknown cards", "number", counted, number)

    def _upgrades(self, group_id: str, host: str, new: Mapping[str, str]) -> Group:
        """The Upgrades on a host, whoever controls them. A new one is this player's."""
        group = Group(f"{group_id}.upgrades", "section", "Upgrades", minor=True)
        whose = f"{name_of(self.seat.name)}'s "
        for seat in self.document.seats:
            side = _Seat(self.document, seat, self.id, self.shelf)
            for statement, words in side._entries("upgrades"):
                on = key(self.document.typed(statement.words))
                if on.endswith(key(f"on {whose}{host}")) or (
                    seat is self.seat and on.endswith(key(f"on {host}"))
                ):
                    card = CardSheet(self.document, f"{group.id}.{len(group.groups)}", words, True)
                    group.groups.append(side._card(card, "upgrades", statement, words))
        on_host = f"{whose}{host}" if host == "capital" else host
        group.controls = self._adders(
            group.id, new, lambda name: self._new_line(f"upgrade {name} on {on_host}"), "upgrades"
        )
        group.summary = ", ".join(card.title for card in group.groups)
        return group

    # The Capital, Nekthar and the player

    def _capital(self) -> Properties:
        if lines := self._lines("capital"):
            return in_brackets(self.document, lines[0].words)
        return Properties(self.document, [], lambda text: self._new_line(f"capital ({text})"))

    def _capital_number(self, label: str, name: str, default: int) -> Control:
        capital = self._capital()

        def written(value: str) -> str:
            return self.document.edited(capital.setting_number(name, value))

        number = capital.number(name)
        control_id = f"{self.id}.{name.replace(' ', '-')}"
        return Control(control_id, label, "number", written, default if number is None else number)

    def _more(self) -> Group:
        group = Group(f"{self.id}.more", "section", "Capital, Nekthar and name", minor=True)
        tired = bool(self._lines("kit")) and _is(self._lines("kit")[0].words[-1], "exhausted")
        flipped = "flipped" in self._capital().items
        group.controls = [
            self._capital_number("Garrison limit", "garrison limit", 4),
            self._nekthar(),
            Control(
                f"{self.id}.flipped",
                "Gamma used",
                "toggle",
                lambda _: self.document.edited(
                    self._capital().setting({"flipped": None if flipped else "flipped"})
                ),
                flipped,
            ),
            Control(f"{self.id}.name", "Name", "text", self._renamed, self.seat.name),
        ]
        if not self._lines("nektheries"):
            kit = partial(self._setting_line, "kit", None if tired else "kit exhausted")
            group.controls.insert(
                2,
                Control(f"{self.id}.kit", "Nektheries Exhausted", "toggle", lambda _: kit(), tired),
            )
        if len(self.document.seats) > 2:
            lines = [self.seat.head, *(statement for statement, _ in self.seat.lines)]
            edits = [self.document.deleting(line) for line in lines]
            group.controls.append(
                Control(
                    f"{self.id}.remove",
                    "Remove player",
                    "button",
                    lambda _: self.document.edited(*edits),
                )
            )
        new = {"Capital Upgrade": "capital upgrade", "Garrison Upgrade": "garrison upgrade"}
        group.groups = [self._gamma(), self._upgrades(f"{self.id}.capital", "capital", new)]
        return group

    def _nekthar(self) -> Control:
        lines = self._lines("nekthar")
        number = lines[0].words[1] if lines else None

        def written(value: str) -> str:
            if number:
                return self.document.edited(self.document.replacing([number], value))
            return self._setting_line("nekthar", f"nekthar {value} Brone")

        return Control(
            f"{self.id}.nekthar",
            "Unspent Nekthar",
            "number",
            written,
            int(number.value) if number else 0,
        )

    def _gamma(self) -> Group:
        """A Gamma is printed on a Capital, so giving one makes the Capital a card of its own."""
        lines, group_id = self._lines("capital"), f"{self.id}.capital"
        if lines and any(word.kind == "quoted" for word in lines[0].words):
            card = CardSheet(self.document, group_id, lines[0].words, in_play=False)
            if card.type:
                return replace(card.abilities(), title="Gamma", minor=True)

        def given(text: str) -> str:
            named = [word for line in lines for word in line.words if word.kind == "quoted"]
            name = named[0].typed if named else quote(f"{self.seat.name}'s Keep")
            card = defining(self.document, f"card {name}: capital\n  {text}")
            if named:
                return self.document.edited(card)
            line = (
                self.document.appending(lines[0].words[:1], f" {name}")
                if lines
                else self._new_line(f"capital {name}")
            )
            return self.document.edited(card, line)

        options = {f"gamma: {text}": text for text in ABILITIES["capital"]["gamma"]}
        controls = [Control(f"{group_id}.gamma", "Gamma", "menu", given, None, options)]
        return Group(f"{group_id}.abilities", "section", "Gamma", controls=controls, minor=True)

    def _renamed(self, name: str) -> str:
        if key(name) != key(self.seat.name) and key(name) in self.document.players:
            raise InputError(f"There is already a player called “{name}”.")
        edits = self.document.renaming(self.seat.name, name_of(name), kinds=("word", "quoted"))
        return self.document.edited(*edits)


def _is(word: Word, keyword: str) -> bool:
    return word.kind == "word" and word.value.lower() == keyword
