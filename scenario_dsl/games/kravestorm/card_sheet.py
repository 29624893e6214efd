"""The builder's controls for a Kravestorm card."""

from engine.kravestorm.vocabulary import Keyword, Position
from engine.kravestorm.vocabulary.words import SOMA
from scenario_dsl.editing.card import CardSheet
from scenario_dsl.editing.edits import Edit
from scenario_dsl.editing.sheet import Control, Group
from scenario_dsl.games.kravestorm.menus import ABILITIES
from scenario_dsl.syntax.words import quote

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


class KravestormCard(CardSheet):
    types = (*DECK_TYPES, "capital")
    states = (*_POSITIONS, "flipped", "owned by")
    menus = ABILITIES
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
