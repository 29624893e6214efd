"""The board form for Wonders: each player's side of the active realms, the stones and cards."""

import re
from collections import Counter
from collections.abc import Mapping

from engine.wonders import ACTIONS, Keyword
from rules_text.errors import InputError
from scenario_dsl.editing import (
    BoardControls,
    CardControls,
    Control,
    Edit,
    Form,
    Group,
    SideControls,
    TurnControls,
    ZoneControls,
    ZoneLayout,
)
from scenario_dsl.syntax import quote

_IN_A_REALM = {"Wonder": "wonder, power 3", "Land": "land", "Item": "item"}
_ANY_CARD = {**_IN_A_REALM, "Spell": "spell"}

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

_ABILITIES = {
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
    ZoneLayout("hand", "Hand", _ANY_CARD, minor=False, unknown=0),
    ZoneLayout("deck", "Deck", _ANY_CARD, ways=("up", "down"), unknown=20),
    ZoneLayout("abyss", "The Abyss", _ANY_CARD, unknown=0),
)
_COUNTERS = re.compile(r"(?:(\d+)\s*x\s*)?([+-])\s*(\d+)\s*counters?", re.IGNORECASE)


def board_form(board: BoardControls) -> Form:
    players, turn = board.players, TurnControls(board.draft, "round 1")
    now = 0 if turn.step == "mulligans" else int(turn.step.split()[1])
    # A round before that of a realm in use would leave its cards nowhere to be (403).
    in_use = [n for n in _REALMS for p in players if p.lines(f"realm {n}") or _stones(p)[n]]
    rounds = {f"round {n}": str(n) for n in _REALMS if n >= max(in_use, default=1)}
    active = range(1, max([now, *in_use]) + 1)
    groups = [_player(side, active, now + _stones(side).total()) for side in players]
    if players:
        groups.append(_centre(board, active))
    return board.form(groups, turn.controls("Round", rounds, "choice"), most_players=2)


def _player(side: SideControls, active: range, energy: int) -> Group:
    def realm(number: int) -> ZoneLayout:
        minor = len(active) > _FEW_REALMS and not side.lines(f"realm {number}")
        return ZoneLayout(
            f"realm {number}", f"Realm {number}", _IN_A_REALM, in_play=True, minor=minor
        )

    zones = (_ZoneControls(side, zone).group() for zone in (*map(realm, active), *_PILES))
    actions = [
        side.number("Actions", "actions", ACTIONS),
        side.number("Free attacks", "free attacks"),
    ]
    more = side.section("more", "Actions and name", [*actions, *side.identity()])
    return side.group([side.number("Energy", "energy", energy)], [*zones, more])


def _centre(board: BoardControls, active: range) -> Group:
    table, realms = board.table, [_RealmStones(board, realm) for realm in active]
    history = ("Seized the last stone", "Went first", "Took the last turn")
    sections = [
        table.section("stones", "Stones", [realm.holder() for realm in realms], minor=False),
        table.section("several", "Several stones", [c for realm in realms for c in realm.counts()]),
        table.section("history", "Who seized last", map(board.at_most_one_player, history)),
    ]
    return table.group([], sections)


def _stones(side: SideControls) -> Counter[int]:
    """How many stones a side's lines give it in each realm."""
    return Counter(n for _, row in side.rows if row.what == "stones" for n in row.value)


class _RealmStones:
    def __init__(self, board: BoardControls, realm: int) -> None:
        self.centre, self.realm = board.table, realm
        self.sides = (self.centre, *board.players)
        self.names = {side.id: side.name if side.seat else "Centre" for side in self.sides}
        #: By the id of each side. A stone that no line speaks of is in the centre.
        self.held = {side.id: _stones(side)[realm] for side in self.sides}
        if not any(self.held.values()):
            self.held[self.centre.id] = 1

    def holder(self) -> Control:
        def handing_over(holder: str) -> list[Edit]:
            return self._setting({holder: sum(self.held.values())})

        holders = [holder for holder, count in self.held.items() if count]
        now = holders[0] if len(holders) == 1 else None
        label, name = f"Realm {self.realm}", f"stone-{self.realm}"
        return self.centre.control(label, "choice", handing_over, now, self.names, name=name)

    def counts(self) -> list[Control]:
        return [self._count(holder) for holder in self.held]

    def _count(self, holder: str) -> Control:
        def counted(value: str) -> list[Edit]:
            return self._setting(self.held | {holder: int(value)})

        label, name = f"Realm {self.realm}: {self.names[holder]}", f"stones-{self.realm}-{holder}"
        return self.centre.control(label, "number", counted, self.held[holder], name=name)

    def _setting(self, held: Mapping[str, int]) -> list[Edit]:
        if sum(held.values()) > _MOST_STONES:
            raise InputError(f"The builder puts up to {_MOST_STONES} stones in a realm.")
        edits = []
        for side in self.sides:
            stones = _stones(side)
            if stones[self.realm] != held.get(side.id, 0):
                stones[self.realm] = held.get(side.id, 0)
                realms = ", ".join(map(str, sorted(stones.elements())))
                line = f"{'' if side.seat else 'centre '}stones in realm {realms}"
                edits += side.setting("stones", line if realms else None)
        return edits


class _CardControls(CardControls):
    types = tuple(_ABILITIES)
    states = ("tapped",)
    abilities_offered = _ABILITIES
    fighters = ("wonder",)
    particulars_title = "Name and links"

    def controls(self) -> list[Control]:
        controls = [self.printed.figure("Power", "power")] if self.type == "wonder" else []
        controls.append(self.printed.figure("Cost", "cost"))
        return [*controls, self.state.toggle("Tapped")] if self.in_play else controls

    def sections(self) -> list[Group]:
        if self.type == "spell":
            return []
        keywords = self.keywords("Keywords", (word.title() for word in Keyword))
        if not self.in_play:
            return [keywords]
        counters = [self._counters("+", "plus"), self._counters("-", "minus")]
        return [keywords, self.section("counters", "Counters", counters)]

    def particulars(self) -> list[Control]:
        def written(name: str) -> Edit:
            return self.printed.setting({"orbital": f"orbital {quote(name)}"})

        orbital = " ".join(self.printed.after("orbital")).strip('"')
        return [self.printed.toggle("Core"), self.control("Orbital", "text", written, orbital)]

    def is_state(self, name: str) -> bool:
        return name in self.states or bool(_COUNTERS.fullmatch(self.state.items[name]))

    def _counters(self, sign: str, name: str) -> Control:
        found = {item: _COUNTERS.fullmatch(text) for item, text in self.state.items.items()}
        counts = {i: int(m[1] or 1) for i, m in found.items() if m and m.group(2, 3) == (sign, "1")}

        def written(value: str) -> Edit:
            text = f"{value}x {sign}1 counters" if int(value) else None
            return self.state.setting({**dict.fromkeys(counts), sign: text})

        return self.control(f"{sign}1 counters", "number", written, sum(counts.values()), name=name)


class _ZoneControls(ZoneControls):
    card_controls = _CardControls
