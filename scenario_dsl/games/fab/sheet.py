"""The board builder for Flesh and Blood: each hero's zones, assets and turn so far."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.fab.vocabulary.words import SLOTS
from scenario_dsl.editing.board import Turn, board_sheet
from scenario_dsl.editing.document import Document
from scenario_dsl.editing.sheet import Control, Group, Sheet, control_id
from scenario_dsl.editing.shelf import Shelf
from scenario_dsl.editing.side import Side, sides
from scenario_dsl.editing.zone import Zone, ZoneSheet
from scenario_dsl.games.fab import menus
from scenario_dsl.games.fab.card_sheet import FabCard, type_box
from scenario_dsl.games.fab.menus import DECK_CARDS, EQUIPMENT, HERO, PERMANENTS, Fit
from scenario_dsl.games.fab.setup import FabSetup


@dataclass(frozen=True)
class _Zone(Zone):
    fits: Fit = menus.is_deck_card
    takes_tokens: bool = False


_HERO = _Zone("hero", "Hero", HERO, in_play=True, most=1, fits=menus.is_hero)
_EQUIPMENT = _Zone(
    "equipment", "Equipment", EQUIPMENT, in_play=True, minor=False, fits=menus.is_equipped
)
#: A typed board may name these zones one by one. They show only if it does.
_SLOTS = [
    replace(_EQUIPMENT, what=what, title=what.title(), most=0) for what in ("weapons", *SLOTS)
]
_ZONES = (
    _Zone("hand", "Hand", DECK_CARDS, minor=False, unknown=0),
    _Zone(
        "permanents",
        "Permanents",
        PERMANENTS,
        in_play=True,
        fits=menus.is_permanent,
        takes_tokens=True,
    ),
    _Zone("arsenal", "Arsenal", DECK_CARDS, most=1, unknown=0),
)
_OTHER_ZONES = (
    _HERO,
    _Zone("deck", "Deck", DECK_CARDS, ways=("up", "down"), unknown=FabSetup.unknown_deck),
    _Zone("pitch zone", "Pitch zone", DECK_CARDS, unknown=0),
    _Zone("graveyard", "Graveyard", DECK_CARDS, unknown=0, fits=menus.is_card),
    _Zone(
        "banished zone",
        "Banished zone",
        DECK_CARDS,
        unknown=0,
        keyword="banished",
        fits=menus.is_card,
    ),
    _Zone("soul", "Soul", DECK_CARDS, unknown=0),
)
_USED = (
    _Zone("already played", "Already played", DECK_CARDS),
    _Zone("already pitched", "Already pitched", DECK_CARDS),
    _Zone("already activated", "Already activated", fits=menus.is_card, takes_tokens=True),
    _Zone("already created", "Already created", fits=menus.is_token),
)
_DONE = ("dealt arcane damage", "intimidated", "cheered", "transcended", "lost life")


def sheet(document: Document, spare_cards: Mapping[str, str]) -> Sheet:
    shelf, turn = Shelf(document, spare_cards), Turn(document, "action phase")
    groups = [_player(side, shelf, side.name == turn.player) for side in sides(document)]
    # A board always starts in the action phase, so there is only the player to choose.
    return board_sheet(document, groups, turn.controls("Phase", {})[:1], most_players=4)


def _player(side: Side, shelf: Shelf, is_active: bool) -> Group:
    def groups(*zones: _Zone) -> list[Group]:
        return [_ZoneSheet(side, zone, shelf).group() for zone in zones]

    def section(name: str, title: str, controls: list[Control], inner: list[Group]) -> Group:
        said = [_said(c) for c in controls if c.kind in ("number", "toggle") and c.value]
        said += [f"{group.title}: {group.summary}" for group in inner if group.summary]
        return Group(
            control_id(side.id, name), "section", title, ", ".join(said), controls, inner, True
        )

    assets = [
        side.number("Resources", "resources"),
        side.number("Action points", "action points", int(is_active)),
        side.number("Chi", "chi"),
    ]
    history = [side.flag(f"Already {done}", f"already {done}") for done in _DONE]
    history.append(side.number("Life gained", "already gained life"))
    return side.group(
        [side.number("Life", "life", _base_life(side, shelf))],
        [
            *groups(_EQUIPMENT, *(slot for slot in _SLOTS if side.lines(slot.what)), *_ZONES),
            section("zones", "Other zones", [], groups(*_OTHER_ZONES)),
            section("more", "Assets and name", [*assets, *side.identity()], []),
            section("history", "Earlier this turn", history, groups(*_USED)),
        ],
    )


def _said(control: Control) -> str:
    return control.label if control.kind == "toggle" else f"{control.label}: {control.value}"


def _base_life(side: Side, shelf: Shelf) -> int:
    heroes = _ZoneSheet(side, _HERO, shelf).cards().values()
    return next((life for hero in heroes if (life := hero.printed.number("life"))), 20)


class _ZoneSheet(ZoneSheet):
    card_sheet = FabCard
    zone: _Zone

    def known_cards(self) -> dict[str, str]:
        return self.shelf.options_where(lambda head: self.zone.fits(type_box(head)))

    def ready_made(self) -> dict[str, dict[str, str]]:
        fits = self.zone.fits
        if fits is menus.is_token:
            return {"Add a token": menus.set_cards(fits)}
        tokens = menus.set_cards(menus.is_token) if self.zone.takes_tokens else {}
        return {"Add a token": tokens, "Add a card of the set": menus.set_cards(fits)}
