"""What the board builder offers for Wonders: new cards, and abilities in plain words."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import partial

from engine.wonders import ACTIONS, Keyword
from rules_text.errors import InputError
from scenario_dsl.editing.card_form import CardForm
from scenario_dsl.editing.draft import Draft, Edit, Edited
from scenario_dsl.editing.form import (
    Control,
    Form,
    Group,
    SideForm,
    TurnForm,
    one_player,
    sides,
    whole_form,
)
from scenario_dsl.editing.zone_form import KnownCards, Zone, ZoneForm
from scenario_dsl.syntax.words import quote

IN_A_REALM = {"Wonder": "wonder, power 3", "Land": "land", "Item": "item"}
ANY_CARD = {**IN_A_REALM, "Spell": "spell"}

_EFFECTS = [
    *(f"target wonder gets {change} power this turn" for change in ("+2", "-2")),
    *(f"put {value} counter on target wonder" for value in ("+1", "-1")),
    *(f"{verb} target wonder" for verb in ("destroy", "return", "tap", "untap")),
    "destroy target land or item",
    "move target wonder to an adjacent realm",
    "nullify target wonder this round",
    "nullify all items and lands this round",
    "draw 1",
    "your opponent discards 1",
    "gain 1 energy",
    "gain 1 action",
    "gain 1 free attack",
]
_IN_BATTLE = ["draw 1", "gain 1 energy", "destroy target enemy wonder here"]
_OF_ANY_PERMANENT = {
    "on play": _EFFECTS,
    "ability": [f"[{cost}] {e}" for cost in ("tap", "sacrifice") for e in _EFFECTS[:5]],
    "text": [
        "each friendly wonder here gets +1 power",
        "each enemy wonder here gets -1 power",
        "your opponent cannot attack here",
        "this is a stone",
    ],
    "on round start": ["draw 1", "gain 1 energy"],
    "on round end": ["draw 1", "destroy this"],
}
_OF_A_FIGHTER = ["this gets +2 power this turn", "put +1 counter on this", *_IN_BATTLE]

#: For each type of card, its kinds of ability line and what each might say.
ABILITIES = {
    "wonder": {
        **dict.fromkeys(("on attack", "on defense", "on win", "on loss"), _OF_A_FIGHTER),
        **_OF_ANY_PERMANENT,
    },
    "land": {**_OF_ANY_PERMANENT, "harvest": ["gain 1 energy", "draw 1"]},
    "item": _OF_ANY_PERMANENT,
    "spell": {"effect": _EFFECTS},
}


_REALMS = range(1, 8)
#: With more active realms than this, the empty ones start folded away.
_FEW_REALMS = 3
_MOST_STONES = 20
_PILES = (
    Zone("hand", "Hand", ANY_CARD, minor=False, unknown=0),
    Zone("deck", "Deck", ANY_CARD, ways=("up", "down"), unknown=20),
    Zone("abyss", "The Abyss", ANY_CARD, unknown=0),
)
_COUNTERS = re.compile(r"(?:(\d+)\s*x\s*)?([+-])\s*(\d+)\s*counters?", re.IGNORECASE)


def board_form(document: Draft, spare_cards: Mapping[str, str]) -> Form:
    shelf, players, turn = (
        KnownCards(document, spare_cards),
        sides(document),
        TurnForm(document, "round 1"),
    )
    now = 0 if turn.step == "mulligans" else int(turn.step.split()[1])
    stones = _Stones(SideForm(document, "table"), players)
    # A round before that of a realm in use would leave its cards nowhere to be (403).
    in_use = [n for n in _REALMS for p in players if p.lines(f"realm {n}") or stones.of(p)[n]]
    rounds = {f"round {n}": str(n) for n in _REALMS if n >= max(in_use, default=1)}
    active = range(1, max([now, *in_use]) + 1)
    groups = [_player(side, shelf, active, now + stones.of(side).total()) for side in players]
    groups += [stones.group(active)] if players else []
    return whole_form(document, groups, turn.controls("Round", rounds, "choice"), most_players=2)


def _player(side: SideForm, shelf: KnownCards, active: range, energy: int) -> Group:
    realms = (
        Zone(
            f"realm {n}",
            f"Realm {n}",
            IN_A_REALM,
            in_play=True,
            minor=len(active) > _FEW_REALMS and not side.lines(f"realm {n}"),
        )
        for n in active
    )
    more = Group(f"{side.id}.more", "section", "Actions and name", minor=True)
    more.controls = [
        side.number("Actions", "actions", ACTIONS),
        side.number("Free attacks", "free attacks"),
        *side.identity(),
    ]
    zones = (_ZoneForm(side, zone, shelf).group() for zone in (*realms, *_PILES))
    return side.group([side.number("Energy", "energy", energy)], [*zones, more])


class _Card(CardForm):
    types = tuple(ABILITIES)
    states = ("tapped",)
    abilities_offered = ABILITIES
    fighters = ("wonder",)
    particulars_title = "Name and links"

    def controls(self) -> list[Control]:
        controls = [self.number("Power", self.printed, "power")] if self.type == "wonder" else []
        controls.append(self.number("Cost", self.printed, "cost"))
        return [*controls, self.toggle("Tapped", self.state)] if self.in_play else controls

    def sections(self) -> list[Group]:
        sections = [self.keywords("Keywords", (word.title() for word in Keyword))]
        if self.in_play:
            counters = [self._counters("+", "Plus"), self._counters("-", "Minus")]
            sections.append(
                Group(f"{self.id}.counters", "section", "Counters", "", counters, minor=True)
            )
        return sections if self.type != "spell" else []

    def particulars(self) -> list[Control]:
        def written(name: str) -> Edit:
            return self.printed.setting({"orbital": f"orbital {quote(name)}"})

        orbital = self.printed.items.get("orbital", "").partition(" ")[2].strip('"')
        return [
            self.toggle("Core", self.printed),
            self.control("Orbital", "text", written, value=orbital),
        ]

    def is_state(self, name: str) -> bool:
        return name in self.states or bool(_COUNTERS.fullmatch(self.state.items[name]))

    def _counters(self, sign: str, name: str) -> Control:
        found = {item: _COUNTERS.fullmatch(text) for item, text in self.state.items.items()}
        counts = {i: int(m[1] or 1) for i, m in found.items() if m and m.group(2, 3) == (sign, "1")}

        def written(value: str) -> Edited:
            text = f"{value}x {sign}1 counters" if int(value) else None
            return self.document.edited(self.state.setting({**dict.fromkeys(counts), sign: text}))

        label = f"{sign}1 counters"
        return Control(f"{self.id}.{name.lower()}", label, "number", written, sum(counts.values()))


class _ZoneForm(ZoneForm):
    card_sheet = _Card


class _Stones:
    def __init__(self, centre: SideForm, players: list[SideForm]) -> None:
        self.centre = centre
        self.players = players
        self.holders = {side.id: side for side in (centre, *players)}
        self.names = {side.id: side.name for side in self.holders.values()} | {centre.id: "Centre"}

    def of(self, side: SideForm) -> Counter[int]:
        """How many stones its lines give it in each realm."""
        return Counter(n for _, row in side.rows if row.what == "stones" for n in row.value)

    def _held(self, realm: int) -> dict[str, int]:
        given = {holder: self.of(side)[realm] for holder, side in self.holders.items()}
        return given if any(given.values()) else given | {self.centre.id: 1}

    def _written(self, realm: int, held: Mapping[str, int]) -> Edited:
        if sum(held.values()) > _MOST_STONES:
            raise InputError(f"The builder puts up to {_MOST_STONES} stones in a realm.")
        edits = []
        for holder, side in self.holders.items():
            stones = self.of(side)
            if stones[realm] != held.get(holder, 0):
                stones[realm] = held.get(holder, 0)
                realms = ", ".join(map(str, sorted(stones.elements())))
                line = f"{'' if side.seat else 'centre '}stones in realm {realms}"
                edits += side.setting("stones", line if realms else None)
        return self.centre.document.edited(*edits)

    def _holder(self, realm: int) -> Control:
        holders = [holder for holder, count in self._held(realm).items() if count]
        total = sum(self._held(realm).values())
        return Control(
            f"table.stone-{realm}",
            f"Realm {realm}",
            "choice",
            lambda holder: self._written(realm, {holder: total}),
            None if holders[1:] else holders[0],
            self.names,
        )

    def _counts(self, realm: int) -> list[Control]:
        def counted(holder: str, value: str) -> Edited:
            return self._written(realm, self._held(realm) | {holder: int(value)})

        return [
            Control(
                f"table.stones-{realm}-{h}",
                f"Realm {realm}: {self.names[h]}",
                "number",
                partial(counted, h),
                count,
            )
            for h, count in self._held(realm).items()
        ]

    def group(self, active: range) -> Group:
        counts = [control for realm in active for control in self._counts(realm)]
        history = [
            one_player(self.players, "Seized the last stone", "seized the last stone"),
            one_player(self.players, "Went first", "went first"),
            one_player(self.players, "Took the last turn", "took the last turn"),
        ]
        return self.centre.group(
            [],
            [
                Group("table.stones", "section", "Stones", "", list(map(self._holder, active))),
                Group("table.several", "section", "Several stones", "", counts, minor=True),
                Group("table.history", "section", "Who seized last", "", history, minor=True),
            ],
        )
