"""The board builder for Kravestorm: its players, their zones and the turn."""

from collections.abc import Mapping
from dataclasses import replace

from engine.kravestorm.vocabulary import Phase
from scenario_dsl.editing.board import Turn, board_sheet
from scenario_dsl.editing.card import CardSheet
from scenario_dsl.editing.document import Document
from scenario_dsl.editing.edits import Edit, Edited
from scenario_dsl.editing.properties import Properties, in_brackets
from scenario_dsl.editing.sheet import Control, Group, Sheet, control_id
from scenario_dsl.editing.shelf import Shelf
from scenario_dsl.editing.side import Side, sides
from scenario_dsl.editing.zone import Zone, ZoneSheet
from scenario_dsl.games.kravestorm.card_sheet import DECK_TYPES, KravestormCard
from scenario_dsl.games.kravestorm.menus import ABILITIES, NEW_CARDS
from scenario_dsl.syntax.words import Statement, key, quote
from scenario_dsl.table.references import name_of

_ZONES = (
    Zone(
        "garrison",
        "Garrison",
        NEW_CARDS["garrison"],
        in_play=True,
        minor=False,
        ways=("left", "right"),
    ),
    Zone("hand", "Hand", NEW_CARDS["hand"], DECK_TYPES, minor=False, unknown=0),
    Zone("discard", "Discard Pile", NEW_CARDS["discard"], DECK_TYPES, unknown=0),
    Zone("deck", "Deck", NEW_CARDS["deck"], DECK_TYPES, ways=("up", "down"), unknown=20),
    Zone("buried", "Buried Zone", NEW_CARDS["buried"], DECK_TYPES, unknown=0),
)
_UPGRADES = Zone("upgrades", "Upgrades", keyword="upgrade", attached=True)


def sheet(document: Document, spare_cards: Mapping[str, str]) -> Sheet:
    shelf = Shelf(document, spare_cards)
    phases = {step.lower(): str(step) for step in Phase}
    turn = Turn(document, Phase.FIRST_PLAY.lower()).controls("Step", phases)
    players = (_Seat(side, shelf).group() for side in sides(document))
    return board_sheet(document, players, turn, most_players=4)


class _ZoneSheet(ZoneSheet):
    card_sheet = KravestormCard
    hosts = ("garrison",)

    def attachments(self, card: CardSheet) -> list[Group]:
        """A new Upgrade is this player's."""
        if self.zone.what not in self.hosts:
            return []
        own = _ZoneSheet(self.side, replace(_UPGRADES, new={"Upgrade": "upgrade"}), self.shelf)
        return [own.on_host(card.id, card.reference, self._upgrades_on(card))]

    def leaving(self, card: CardSheet) -> list[Edit]:
        return [self.document.deleting(line) for _, line in self._upgrades_on(card)]

    def _upgrades_on(self, card: CardSheet) -> list[tuple[ZoneSheet, Statement]]:
        rows = _upgrade_rows(self.document, self.shelf)
        return [found for row in rows for found in row.lines_on(card)]


def _upgrade_rows(document: Document, shelf: Shelf) -> list[ZoneSheet]:
    """Every player's, since an Upgrade can lie on another player's card."""
    return [_ZoneSheet(side, _UPGRADES, shelf) for side in sides(document)]


class _Seat:
    def __init__(self, side: Side, shelf: Shelf) -> None:
        self.document = side.document
        self.side = side
        self.id = side.id
        self.shelf = shelf

    def group(self) -> Group:
        zones = (_ZoneSheet(self.side, zone, self.shelf).group() for zone in _ZONES)
        hp = self._capital_number("Capital HP", "hp", 20)
        return self.side.group([hp], [*zones, self._more()])

    def _more(self) -> Group:
        group = Group(f"{self.id}.more", "section", "Capital, Nekthar and name", minor=True)
        group.controls = [
            self._capital_number("Garrison limit", "garrison limit", 4),
            self.side.number("Unspent Nekthar", "nekthar", unit="Brone"),
            *([] if self.side.lines("nektheries") else [self._kit()]),
            self._flipped(),
            *self.side.identity(),
        ]
        group.groups = [self._gamma(), self._upgrades()]
        return group

    def _upgrades(self) -> Group:
        host = f"{name_of(self.side.name)}'s capital"
        lines = [
            (row, line)
            for row in _upgrade_rows(self.document, self.shelf)
            for line in row.lines
            if key(self.document.typed(line.words)).endswith(key(f"on {host}"))
        ]
        new = {"Capital Upgrade": "capital upgrade", "Garrison Upgrade": "garrison upgrade"}
        own = _ZoneSheet(self.side, replace(_UPGRADES, new=new), self.shelf)
        return own.on_host(f"{self.id}.capital", host, lines)

    def _kit(self) -> Control:
        tired = any(key(line.words[-1].value) == "exhausted" for line in self.side.lines("kit"))
        edits = self.side.setting("kit", None if tired else "kit exhausted")
        return Control(
            f"{self.id}.kit",
            "Nektheries Exhausted",
            "toggle",
            lambda _: self.document.edited(*edits),
            tired,
        )

    def _flipped(self) -> Control:
        flipped = "flipped" in self._capital().items
        edit = self._capital().setting({"flipped": None if flipped else "flipped"})
        return Control(
            f"{self.id}.flipped",
            "Gamma used",
            "toggle",
            lambda _: self.document.edited(edit),
            flipped,
        )

    def _capital(self) -> Properties:
        if lines := self.side.lines("capital"):
            return in_brackets(self.document, lines[0].words)
        return Properties(self.document, [], lambda text: self.side.new_line(f"capital ({text})"))

    def _capital_number(self, label: str, name: str, default: int) -> Control:
        capital = self._capital()

        def written(value: str) -> Edited:
            return self.document.edited(capital.setting_number(name, value))

        number = capital.number(name)
        return Control(
            control_id(self.id, name),
            label,
            "number",
            written,
            default if number is None else number,
        )

    def _gamma(self) -> Group:
        """A Gamma is printed on a Capital, so giving one makes the Capital a card of its own."""
        lines, group_id = self.side.lines("capital"), f"{self.id}.capital"
        if lines and any(word.kind == "quoted" for word in lines[0].words):
            card = KravestormCard(self.document, group_id, lines[0].words, in_play=False)
            if card.type:
                return replace(card.abilities(), title="Gamma", minor=True)

        def given(text: str) -> Edited:
            named = [word for line in lines for word in line.words if word.kind == "quoted"]
            name = named[0].typed if named else quote(f"{self.side.name}'s Keep")
            card = self.document.defining(f"card {name}: capital\n  {text}")
            if named:
                return self.document.edited(card)
            line = (
                self.document.appending(lines[0].words[:1], f" {name}")
                if lines
                else self.side.new_line(f"capital {name}")
            )
            return self.document.edited(card, line)

        options = {f"gamma: {text}": text for text in ABILITIES["capital"]["gamma"]}
        controls = [Control(f"{group_id}.gamma", "Gamma", "menu", given, None, options)]
        return Group(f"{group_id}.abilities", "section", "Gamma", controls=controls, minor=True)
