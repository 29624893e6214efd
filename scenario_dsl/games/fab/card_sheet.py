"""The builder's controls for one card of Flesh and Blood, from the set or of one's own."""

import re
from collections.abc import Sequence
from functools import lru_cache

from engine.fab.vocabulary.words import COLORS, TYPES
from scenario_dsl.editing.card import CardSheet
from scenario_dsl.editing.edits import Edit
from scenario_dsl.editing.properties import Properties
from scenario_dsl.editing.sheet import Control, Group
from scenario_dsl.games.fab import CATALOGUE, menus
from scenario_dsl.games.fab.cards import STATES

#: The figures of each kind of card. A card is of the first kind that its type box names.
_FIGURES = {
    "hero": ("life", "intellect"),
    "weapon": ("power",),
    "equipment": ("defense",),
    "ally": ("cost", "power", "life"),
    "attack": ("cost", "power", "defense"),
    "aura": ("cost",),
    "item": ("cost",),
    "instant": ("cost",),
    **dict.fromkeys(("action", "attack-reaction", "defense-reaction"), ("cost", "defense")),
    "block": ("defense",),
    "resource": (),
    "mentor": ("defense",),
    "token": (),
}
_COUNTERS = re.compile(r"(\d{1,6}) (.+) counters?", re.IGNORECASE)
_NAMED_COUNTER = re.compile(r"(?:[\d}]|\bx|\bthe|\ball) ([a-z]+) counters?\b")
_KEYWORD_COUNTERS = {"crank": "steam", "suspense": "suspense"}


@lru_cache(maxsize=4096)
def type_box(properties: str) -> frozenset[str]:
    """The words of the type box in a list of properties, if it has one."""
    items = re.sub(r"\s+reaction", "-reaction", properties.lower()).split(",")
    return next(
        (words for item in items if (words := frozenset(item.split())) & TYPES), frozenset()
    )


class FabCard(CardSheet):
    types = tuple(_FIGURES)
    states = STATES
    menus = menus.ABILITIES
    fighters = ("attack", "weapon", "equipment", "ally", "hero", "defense-reaction")
    particulars_title = "Name"

    def type_in(self, properties: Properties) -> str | None:
        words = type_box(", ".join(properties.items.values()))
        return next((kind for kind in self.types if kind in words), None)

    def is_state(self, name: str) -> bool:
        return name in self.states or bool(_COUNTERS.fullmatch(self.state.items.get(name, "")))

    def type_box(self) -> frozenset[str]:
        if self.type is None and (versions := CATALOGUE.find(self.name)):
            return frozenset(next(iter(versions.by_color.values())).types)
        return type_box(", ".join(self.printed.items.values()))

    def group(self) -> Group:
        group = super().group()
        # A whole type box would make every tile twice as tall.
        kind = (self.type or "").replace("-", " ")
        parts = (kind if type_box(part) else part for part in group.summary.split(", "))
        group.summary = ", ".join(dict.fromkeys(filter(None, parts)))
        if self.type is None:  # What is printed on a card of the set cannot be changed.
            group.controls = [*self._color(), *self._lying()]
            group.groups = self._counters()
        return group

    def controls(self) -> list[Control]:
        printed = self.printed
        # A figure such as 3/2/1 or X is left to the text.
        figures = [
            self.number(name.title(), printed, name)
            for name in _FIGURES[self.type or ""]
            if name not in printed.items or printed.number(name) is not None
        ]
        return [*figures, *self._color(), *self._lying()]

    def sections(self) -> list[Group]:
        keywords = menus.KEYWORDS.get(self.type or "")
        return [*([self.keywords("Keywords", keywords)] if keywords else []), *self._counters()]

    def _color(self) -> list[Control]:
        colors: Sequence[str]
        if self.type is None:
            versions = CATALOGUE.find(self.name)
            colors = [color for color in versions.by_color if color] if versions else []
        else:
            given = self.printed.items.get(self.printed.one_of(COLORS) or "", "")
            colors = [color for color in COLORS if color in given.lower()]
            if len(colors) < 2 and menus.is_deck_card(self.type_box()):
                return [self.choice("Colour", self.printed, map(str.title, COLORS))]
        return [self.choice("Colour", self.state, map(str.title, colors))] if colors[1:] else []

    def _lying(self) -> list[Control]:
        ways = {"arsenal": ["Face-up"], "banished-zone": ["Face-down"], "graveyard": ["Face-down"]}
        words = ["Tapped", "Face-down"] if self.in_play else ways.get(self.id.split(".")[1], [])
        return [self.toggle(word, self.state) for word in words]

    def _counters(self) -> list[Group]:
        if not self.in_play:
            return []
        found = ((name, _COUNTERS.fullmatch(text)) for name, text in self.state.items.items())
        held = {given[2].lower(): (name, int(given[1])) for name, given in found if given}
        kinds = dict.fromkeys([*self._own_counters(), "+1 power", "-1 defense", *held])
        controls = [self._counter(kind, *held.get(kind, (kind, 0))) for kind in kinds]
        return [Group(f"{self.id}.counters", "section", "Counters", "", controls, minor=True)]

    def _own_counters(self) -> list[str]:
        """The kinds that its text speaks of."""
        if self.lines:
            text = self.document.text_of(self.lines)
        else:
            text = CATALOGUE.text(self.name) if CATALOGUE.find(self.name) else ""
        implied = [kind for word, kind in _KEYWORD_COUNTERS.items() if word in text]
        named = (kind for kind in _NAMED_COUNTER.findall(text) if kind not in ("power", "defense"))
        return [*named, *implied]

    def _counter(self, kind: str, item: str, count: int) -> Control:
        def counted(value: str) -> Edit:
            text = f"{value} {kind} counter" + "s" * (int(value) != 1)
            return self.state.setting({item: text if int(value) else None})

        return self.control(f"{kind} counters".capitalize(), "number", counted, value=count)
