"""The board builder for Red Faction base defence: the bases, the Barracks and the shared decks."""

from collections.abc import Mapping, Sequence

from engine.redfaction import Phase
from engine.redfaction.building import FULL_BASE, LOOKED_AT
from scenario_dsl.editing.board import Turn, board_sheet
from scenario_dsl.editing.card import CardSheet
from scenario_dsl.editing.document import Document
from scenario_dsl.editing.edits import Edit
from scenario_dsl.editing.sheet import Control, Group, Sheet
from scenario_dsl.editing.shelf import Shelf
from scenario_dsl.editing.side import Side, sides
from scenario_dsl.editing.zone import Zone, ZoneSheet
from scenario_dsl.games.redfaction.menus import (
    ABILITIES,
    CHARACTER,
    MAIN_CARDS,
    NANO,
    ROOM,
    TARGETING_RULES,
)

_MAIN_TYPES = ("character", "event", "interrupt", "nano enhancement", "nano")
_ROW, _PILE = ("left", "right"), ("up", "down")
_OWN = (
    Zone(
        "base",
        "Base, from the Entrance",
        ROOM,
        in_play=True,
        minor=False,
        ways=_ROW,
        most=FULL_BASE,
    ),
    Zone("attackers", "Attackers", CHARACTER, in_play=True, minor=False, ways=_ROW),
    Zone("hand", "Hand", MAIN_CARDS, _MAIN_TYPES, minor=False, unknown=0),
)
_SHARED = (
    Zone("barracks", "Barracks", CHARACTER, in_play=True, minor=False, ways=_ROW),
    Zone("offer", "Rooms on offer", ROOM, most=LOOKED_AT),
    Zone("main deck", "Main Deck", MAIN_CARDS, _MAIN_TYPES, ways=_PILE, unknown=40),
    Zone("main discard", "Main Discard", MAIN_CARDS, _MAIN_TYPES, unknown=0),
    Zone("room deck", "Room Deck", ROOM, ways=_PILE, unknown=40),
    Zone("room discard", "Room Discard", ROOM, unknown=0),
)
_NANOS = Zone(
    "attached", "Nano Enhancements", NANO, _MAIN_TYPES[-2:], keyword="nano", attached=True
)
#: The zones that hold cards in one phase only.
_PHASE_OF = {"attackers": "combat phase", "offer": "build phase"}
_ALIGNMENTS = ("RF", "Ultor", "EDF", "RC", "Neutral")
_CHECKS = {"str": "STR", "dex": "DEX", "int": "INT"}


def sheet(document: Document, spare_cards: Mapping[str, str]) -> Sheet:
    shelf, players, table = Shelf(document, spare_cards), sides(document), Side(document, "table")
    bound = {p for what, p in _PHASE_OF.items() for side in (*players, table) if side.lines(what)}

    def zones(side: Side, kinds: Sequence[Zone]) -> list[_ZoneSheet]:
        possible = (z for z in kinds if not bound or _PHASE_OF.get(z.what) in (None, *bound))
        return [_ZoneSheet(side, zone, shelf) for zone in possible]

    groups = [_player(side, zones(side, _OWN), shelf) for side in players]
    groups += [table.group([], (z.group() for z in zones(table, _SHARED)))] if players else []
    phases = {p.lower(): str(p) for p in Phase if not bound or p.lower() in bound}
    return board_sheet(document, groups, _turn(document).controls("Phase", phases), most_players=4)


def _turn(document: Document) -> Turn:
    return Turn(document, Phase.PLAY.lower())


def _player(side: Side, zones: Sequence["_ZoneSheet"], shelf: Shelf) -> Group:
    scores = [_score(side, shelf, what) for what in ("points", "wounds")]
    leaving = (
        edit for zone in zones for card in zone.cards().values() for edit in zone.leaving(card)
    )
    controls = [
        *scores,
        side.flag("Already played a character", "already played a character"),
        *side.identity(*leaving),
    ]
    summary = ", ".join(f"{score.label}: {score.value}" for score in scores)
    more = Group(f"{side.id}.more", "section", "Score and name", summary, controls, minor=True)
    return side.group([], [*(zone.group() for zone in zones), more])


def _score(side: Side, shelf: Shelf, what: str) -> Control:
    pile = _ZoneSheet(side, Zone(what, what, unknown=0), shelf)
    return pile.unknown_cards(f"Unnamed {what}" if pile.cards() else what.title())


class _Card(CardSheet):
    types = ("room", *_MAIN_TYPES)
    states = ("damage",)
    menus = ABILITIES
    fighters = ("room", "character")
    one_each = ("targets",)
    particulars_title = "Name and kind"

    def controls(self) -> list[Control]:
        if self.type == "room":
            return [*self._check(), self.choice("Alignment", self.printed, _ALIGNMENTS)]
        if self.type != "character":
            return []
        stats = [self.number(stat.upper(), self.printed, stat) for stat in (*_CHECKS, "con")]
        damage = [self.number("Damage", self.state, "damage")] if self.in_play else []
        return [*stats, *damage, *([] if self._has_targeting_rule() else self._attacks())]

    def particulars(self) -> list[Control]:
        kinds = {
            "room": ("Underground", "Surface", "Sky"),
            "character": ("Soldier", "Support", "Creature", "Leader"),
        }
        return [self.toggle(kind, self.printed) for kind in kinds.get(self.type or "", ())]

    def _check(self) -> list[Control]:
        stat = self.printed.one_of(list(_CHECKS))
        check = self.printed.number(stat or "str") or 0

        def tested(other: str) -> Edit:
            return self.printed.setting(dict.fromkeys(_CHECKS) | {other: f"{other} {check}"})

        return [
            self.control("Stat", "choice", tested, value=stat, options=_CHECKS),
            self.number("Check", self.printed, stat or "str"),
        ]

    def _has_targeting_rule(self) -> bool:
        return bool(self.lines and self.lines.abilities)

    def _attacks(self) -> list[Control]:
        now = [
            word
            for word in self.printed.items.get("attacks", "").lower().split()[1:]
            if word != "and"
        ]

        def toggle(label: str) -> Control:
            name = label.lower()
            # A character is either Neutral or attacks by alignment.
            kept = [other for other in now if other != name and "neutral" not in (other, name)]
            after = " and ".join(kept if name in now else [*kept, name])
            edit = self.printed.setting({"attacks": after and f"attacks {after}"})
            return self.control(f"Attacks {label}", "toggle", lambda _: edit, value=name in now)

        controls = [toggle(label) for label in _ALIGNMENTS]
        if now == ["neutral"]:
            rules = {f"targets: {rule}": rule for rule in TARGETING_RULES}
            controls.append(
                Control(
                    f"{self.id}.targets",
                    "Targets the player with",
                    "menu",
                    self.with_ability,
                    None,
                    rules,
                )
            )
        return controls


class _ZoneSheet(ZoneSheet):
    card_sheet = _Card
    hosts = ("attackers", "barracks")

    def _nanos(self) -> "_ZoneSheet":
        return _ZoneSheet(Side(self.document, "table"), _NANOS, self.shelf)

    def attachments(self, card: CardSheet) -> list[Group]:
        if card.type != "character" or not self.zone.in_play:
            return []
        nanos = self._nanos()
        return [nanos.on_host(card.id, card.reference, nanos.lines_on(card))]

    def arriving(self) -> list[Edit]:
        phase = _PHASE_OF.get(self.zone.what)
        return [_turn(self.document).setting(step=phase)] if phase else []

    def leaving(self, card: CardSheet) -> list[Edit]:
        lines = self._nanos().lines_on(card) if self.zone.in_play else []
        return [self.document.deleting(line) for _, line in lines]
