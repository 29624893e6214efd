"""What the board builder offers for Kravestorm: new cards, and abilities in plain words."""

from collections.abc import Mapping
from dataclasses import replace

from engine.kravestorm.vocabulary import SOMA, Keyword, Phase, Position
from scenario_dsl.editing.card_form import CardForm, Properties, in_brackets
from scenario_dsl.editing.draft import Draft, Edit, Edited
from scenario_dsl.editing.form import (
    Control,
    Form,
    Group,
    SideForm,
    TurnForm,
    control_id,
    sides,
    whole_form,
)
from scenario_dsl.editing.zone_form import KnownCards, Zone, ZoneForm
from scenario_dsl.syntax.words import Statement, key, quote
from scenario_dsl.table.references import name_of

#: For each zone, the new cards that can be added to it: their names and properties.
NEW_CARDS = {
    "garrison": {"Kraver": "kraver, hp 3, attack 3"},
    "hand": {
        "Whisper": "whisper",
        "Action": "action",
        "Kraver": "kraver, hp 3, attack 3",
        "Upgrade": "upgrade",
        "Nekthery": "nekthery, produces 1 Brone",
    },
    "deck": {"Kraver": "kraver, hp 3, attack 3"},
    "discard": {"Kraver": "kraver, hp 3, attack 3"},
    "buried": {"Kraver": "kraver, hp 3, attack 3"},
}

_EFFECTS = [
    *(f"deal {n} damage to target kraver" for n in (1, 2, 3)),
    "deal 2 damage to target capital",
    "deal 1 damage to each enemy kraver",
    "heal target kraver by 2",
    "heal your capital by 2",
    *(
        f"{verb} target kraver"
        for verb in ("destroy", "bury", "return", "exhaust", "waste", "ready")
    ),
    "target kraver gets +2 attack this turn",
    "control target enemy kraver",
    "deploy target kraver in your discard",
    "draw 1",
    "target opponent discards 1",
    "target opponent burns 2",
    "hijack 1",
]
_RESPONSES = [
    "negate target attack",
    "negate target effect",
    "target attack gets -2 damage",
    "target attack gets +2 damage",
    "prevent 2 damage to target kraver this turn",
    "relocate target kraver to the rightmost",
    "reroll target roll",
]
_TRIGGERS = [
    f"when {event}, {effect}"
    for event in ("a friendly kraver is destroyed", "an enemy kraver attacks", "your turn ends")
    for effect in ("draw 1", "heal your capital by 2", "deal 1 damage to enemy capitals")
]
_ACTIVATED = [f"[exhaust] {effect}" for effect in _EFFECTS[:7] + _RESPONSES[-1:]]
_OF_THE_CAPITAL = ["your capital gets +1 garrison limit", "friendly kravers get +1 attack"]

#: For each type of card, its kinds of ability line and what each might say.
ABILITIES = {
    "kraver": {
        "deployment ethos": _EFFECTS,
        "attack ethos": [
            *("lifesteal", "overwhelm", "pierce", "precision"),
            "the attack gets +2 damage",
            *_EFFECTS,
        ],
        "defense ethos": [
            "deal 1 damage to the attacker",
            "deal 2 damage to the attacker",
            "deal that much damage to the attacker",
            "prevent 2 damage to this this turn",
            "waste the attacker",
            "draw 1",
            "martyr",
        ],
        "permanent ethos": [
            "other friendly kravers get +1 attack",
            "other friendly kravers take 1 less attack damage",
            "this takes 1 less attack damage",
            "if another friendly kraver would be destroyed, instead return it",
            *_TRIGGERS,
            *_ACTIVATED,
        ],
        "side effect": ["recoil 1", "recoil 2", "status roll 1-6 overdosed, 7-16 wasted"],
    },
    "action": {"effect": _EFFECTS},
    "whisper": {"mode 1": _RESPONSES + _EFFECTS, "mode 2": _RESPONSES + _EFFECTS},
    "upgrade": {
        "text": [
            *(
                f"the attached card gets {change}"
                for change in ("+1 attack", "+2 attack", "+2 max hp")
            ),
            "the attached card takes 1 less attack damage",
            "the attached card gains hardened",
            "the attached card cannot attack",
            *_TRIGGERS,
            *_ACTIVATED,
        ]
    },
    "capital upgrade": {"text": _OF_THE_CAPITAL + _TRIGGERS + _ACTIVATED},
    "garrison upgrade": {"text": _OF_THE_CAPITAL},
    "capital": {"gamma": _EFFECTS + _RESPONSES},
}


DECK_TYPES = (
    "kraver",
    "action",
    "whisper",
    "nekthery",
    "upgrade",
    "capital upgrade",
    "garrison upgrade",
)
_POSITIONS = {position.lower(): str(position) for position in Position}


class KravestormCard(CardForm):
    types = (*DECK_TYPES, "capital")
    states = (*_POSITIONS, "flipped", "owned by")
    abilities_offered = ABILITIES
    fighters = ("kraver",)
    one_each = ("effect", "mode 2")

    def controls(self) -> list[Control]:
        return [*self._figures(), *self._status()]

    def sections(self) -> list[Group]:
        if self.type != "kraver":
            return []
        return [
            self.keywords("Soma", (k for k in Keyword if k in SOMA)),
            self.keywords("Ethos keywords", (k for k in Keyword if k not in SOMA)),
        ]

    def is_state(self, name: str) -> bool:
        return name in self.states or (name == "hp" and self._maximum() == "max hp")

    def as_printed(self, item: str) -> str:
        return item.replace("max hp", "hp")

    def _figures(self) -> list[Control]:
        most = self._maximum()
        if self.type != "kraver":
            return []
        controls = [
            self.number("HP", self.printed, most),
            self.number("Attack", self.printed, "attack"),
        ]
        if self.in_play:
            full = self.printed.number(most) or 0
            left = self.state.number("hp")
            controls.append(
                self.control(
                    "HP left", "number", self._wounded, value=full if left is None else left
                )
            )
        return controls

    def _maximum(self) -> str:
        """On a card defined on the spot, `hp` is the maximum unless `max hp` is given too."""
        return "max hp" if "max hp" in self.printed.items else "hp"

    def _wounded(self, value: str) -> Edit:
        full = self.printed.number(self._maximum())
        if self.printed is self.state:
            return self.state.setting({"max hp": f"max hp {full}", "hp": f"hp {value}"})
        return self.state.setting({"hp": None if int(value) == full else f"hp {value}"})

    def _status(self) -> list[Control]:
        def turn(value: str) -> Edit:
            return self.state.setting(
                dict.fromkeys(_POSITIONS) | {value: value * (value != "ready")}
            )

        now = next((name for name in _POSITIONS if name in self.state.items), "ready")
        return [
            self.control("Status", "choice", turn, value=now, options=_POSITIONS)
        ] * self.in_play

    def particulars(self) -> list[Control]:
        controls = []
        if self.type != "capital":
            controls.append(self.number("Cost to Play", self.printed, "cost"))
        if self.type == "kraver":
            controls.append(self.number("Cost to Attack", self.printed, "attack cost"))
            species = self.printed.items.get("species", "").partition(" ")[2].replace('"', "")
            controls.append(self.control("Species", "text", self._with_species, value=species))
        elif "upgrade" in (self.type or ""):
            controls.append(self.toggle("Barrier", self.printed))
        return controls

    def _with_species(self, value: str) -> Edit:
        names = (name.strip() for name in value.replace(" and ", ",").split(","))
        species = " and ".join(map(quote, filter(None, names)))
        return self.printed.setting({"species": species and f"species {species}"})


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


def board_form(document: Draft, spare_cards: Mapping[str, str]) -> Form:
    shelf = KnownCards(document, spare_cards)
    phases = {step.lower(): str(step) for step in Phase}
    turn = TurnForm(document, Phase.FIRST_PLAY.lower()).controls("Step", phases)
    players = (_Seat(side, shelf).group() for side in sides(document))
    return whole_form(document, players, turn, most_players=4)


class _ZoneForm(ZoneForm):
    card_sheet = KravestormCard
    hosts = ("garrison",)

    def attachments(self, card: CardForm) -> list[Group]:
        """A new Upgrade is this player's."""
        if self.zone.what not in self.hosts:
            return []
        own = _ZoneForm(self.side, replace(_UPGRADES, new={"Upgrade": "upgrade"}), self.shelf)
        return [own.on_host(card.id, card.reference, self._upgrades_on(card))]

    def leaving(self, card: CardForm) -> list[Edit]:
        return [self.document.deleting(line) for _, line in self._upgrades_on(card)]

    def _upgrades_on(self, card: CardForm) -> list[tuple[ZoneForm, Statement]]:
        rows = _upgrade_rows(self.document, self.shelf)
        return [found for row in rows for found in row.lines_on(card)]


def _upgrade_rows(document: Draft, shelf: KnownCards) -> list[ZoneForm]:
    """Every player's, since an Upgrade can lie on another player's card."""
    return [_ZoneForm(side, _UPGRADES, shelf) for side in sides(document)]


class _Seat:
    def __init__(self, side: SideForm, shelf: KnownCards) -> None:
        self.document = side.document
        self.side = side
        self.id = side.id
        self.shelf = shelf

    def group(self) -> Group:
        zones = (_ZoneForm(self.side, zone, self.shelf).group() for zone in _ZONES)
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
        own = _ZoneForm(self.side, replace(_UPGRADES, new=new), self.shelf)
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
