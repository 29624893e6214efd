"""What the board builder offers for Red Faction: new cards, and their text in plain words."""

from collections.abc import Mapping, Sequence

from engine.redfaction import FULL_BASE, LOOKED_AT, Phase
from scenario_dsl.editing.card_form import CardForm
from scenario_dsl.editing.draft import Draft, Edit
from scenario_dsl.editing.form import Control, Form, Group, SideForm, TurnForm, sides, whole_form
from scenario_dsl.editing.zone_form import KnownCards, Zone, ZoneForm

ROOM = {"Room": "room, rf, str 3"}
CHARACTER = {"Character": "character, attacks rf, str 2, dex 2, int 2, con 3"}
NANO = {"Nano Enhancement": "nano enhancement"}
MAIN_CARDS = {**CHARACTER, "Event": "event", "Interrupt": "interrupt", **NANO}

_STATS = ("str", "dex", "int", "con")
_EFFECTS = [
    *(f"deal {n} damage to target character" for n in (1, 2)),
    "heal target character by 1",
    *(f"target character gets +2 {stat} this round" for stat in _STATS),
    "destroy target character",
    "destroy target room",
    "move target room to the front",
    "draw 1",
    "target opponent discards 1",
]
_TO_THE_ATTACKER = [
    *(f"deal {n} damage to the attacker" for n in (1, 2)),
    "heal the attacker by 1",
    *(f"the attacker gets -1 {stat} this round" for stat in _STATS[:3]),
    "destroy the attacker",
    "draw 1",
]
_IN_A_ROOM = dict.fromkeys(("on entry", "on pass", "on fail", "on exit"), _TO_THE_ATTACKER)

#: For each type of card, its kinds of ability line and what each might say.
ABILITIES = {
    "room": {
        **_IN_A_ROOM,
        "text": [
            "the attacker takes 1 more damage",
            *(f"the attacker gets -1 {stat}" for stat in _STATS[:3]),
        ],
        "on build": ["draw 1", "target opponent discards 1"],
    },
    "event": {"effect": _EFFECTS},
    "interrupt": {
        "condition": [
            "a character enters a room",
            "a character enters a room in your base",
            "a character enters a room in an opponent's base",
            "a character passes a check",
            "a character fails a check",
            "a character attacks",
            "an event is played",
            "an interrupt is played",
        ],
        "effect": [
            *(f"it gets {by} {stat} for this room" for by in ("+2", "-2") for stat in _STATS[:3]),
            "cancel it",
            *_EFFECTS,
        ],
    },
    **{
        name: {
            "text": [
                *(f"the attached character gets +1 {stat}" for stat in _STATS),
                "the attached character takes 1 less damage",
            ]
        }
        for name in ("nano enhancement", "nano")
    },
}
#: For a Neutral character that has none yet.
TARGETING_RULES = [
    f"{extreme} {measure}"
    for extreme in ("the most", "the fewest")
    for measure in ("points", "wounds", "cards in hand", "rooms")
]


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


def board_form(document: Draft, spare_cards: Mapping[str, str]) -> Form:
    shelf, players, table = (
        KnownCards(document, spare_cards),
        sides(document),
        SideForm(document, "table"),
    )
    bound = {p for what, p in _PHASE_OF.items() for side in (*players, table) if side.lines(what)}

    def zones(side: SideForm, kinds: Sequence[Zone]) -> list[_ZoneForm]:
        possible = (z for z in kinds if not bound or _PHASE_OF.get(z.what) in (None, *bound))
        return [_ZoneForm(side, zone, shelf) for zone in possible]

    groups = [_player(side, zones(side, _OWN), shelf) for side in players]
    groups += [table.group([], (z.group() for z in zones(table, _SHARED)))] if players else []
    phases = {p.lower(): str(p) for p in Phase if not bound or p.lower() in bound}
    return whole_form(document, groups, _turn(document).controls("Phase", phases), most_players=4)


def _turn(document: Draft) -> TurnForm:
    return TurnForm(document, Phase.PLAY.lower())


def _player(side: SideForm, zones: Sequence["_ZoneForm"], shelf: KnownCards) -> Group:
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


def _score(side: SideForm, shelf: KnownCards, what: str) -> Control:
    pile = _ZoneForm(side, Zone(what, what, unknown=0), shelf)
    return pile.unknown_cards(f"Unnamed {what}" if pile.cards() else what.title())


class _Card(CardForm):
    types = ("room", *_MAIN_TYPES)
    states = ("damage",)
    abilities_offered = ABILITIES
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


class _ZoneForm(ZoneForm):
    card_sheet = _Card
    hosts = ("attackers", "barracks")

    def _nanos(self) -> "_ZoneForm":
        return _ZoneForm(SideForm(self.document, "table"), _NANOS, self.shelf)

    def attachments(self, card: CardForm) -> list[Group]:
        if card.type != "character" or not self.zone.in_play:
            return []
        nanos = self._nanos()
        return [nanos.on_host(card.id, card.reference, nanos.lines_on(card))]

    def arriving(self) -> list[Edit]:
        phase = _PHASE_OF.get(self.zone.what)
        return [_turn(self.document).setting(step=phase)] if phase else []

    def leaving(self, card: CardForm) -> list[Edit]:
        lines = self._nanos().lines_on(card) if self.zone.in_play else []
        return [self.document.deleting(line) for _, line in lines]
