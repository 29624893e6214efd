"""The builder's controls for one card: what is printed on it, and its state on the board."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from engine.kravestorm.vocabulary import Keyword, Position
from engine.kravestorm.vocabulary.words import SOMA
from rules_text.errors import InputError
from scenario_dsl.drafts.document import Document, Edit, split_at_commas
from scenario_dsl.drafts.sheet import Control, Group, Kind
from scenario_dsl.kravestorm.menus import ABILITIES
from scenario_dsl.syntax.words import Word, key, quote

DECK_TYPES = (
    "kraver",
    "action",
    "whisper",
    "nekthery",
    "upgrade",
    "capital upgrade",
    "garrison upgrade",
)
_TYPES = (*DECK_TYPES, "capital")
_POSITIONS = {position.lower(): str(position) for position in Position}
_STATE = (*_POSITIONS, "flipped", "owned by")


class Properties:
    """A list such as `kraver, hp 3, wasted`, and how to put another in its place."""

    def __init__(
        self, document: Document, words: Sequence[Word], write: Callable[[str], Edit]
    ) -> None:
        self.items = {_name_of(item): document.typed(item) for item in split_at_commas(words)}
        self._write = write

    @property
    def type(self) -> str | None:
        return next((name for name in self.items if name in _TYPES), None)

    def number(self, name: str) -> int | None:
        rest = self.items.get(name, "").split()[len(name.split()) :]
        return int(rest[0]) if rest and rest[0].isdecimal() and len(rest[0]) < 9 else None

    def setting(self, changes: dict[str, str | None]) -> Edit:
        return self._write(", ".join(filter(None, (self.items | changes).values())))

    def setting_number(self, name: str, value: str) -> Edit:
        """Whatever follows the number, such as a type of Nekthar, stays."""
        rest = self.items.get(name, "").split()[len(name.split()) + 1 :]
        return self.setting({name: " ".join((name, value, *rest))})


def _name_of(item: list[Word]) -> str:
    words: list[str] = []
    for word in item:
        if (
            word.kind != "word"
            or word.value.lower() == "x"
            or words in (["owned", "by"], ["attaches", "to"])
        ):
            break
        words.append(word.value.lower())
    return " ".join(words)


def in_brackets(document: Document, words: Sequence[Word]) -> Properties:
    """The brackets among a board entry's words, whether or not it has any yet."""
    marks = [
        place for place, word in enumerate(words) if word.kind == "mark" and word.value in "()"
    ]
    if not marks:
        return Properties(
            document, [], lambda text: document.appending(words, f" ({text})" * bool(text))
        )
    start, end = document.span(words[: marks[0]])[1], document.span(words[: marks[1] + 1])[1]
    inside = words[marks[0] + 1 : marks[1]]
    return Properties(document, inside, lambda text: (start, end, f" ({text})" * bool(text)))


class CardSheet:
    def __init__(
        self, document: Document, group_id: str, words: Sequence[Word], in_play: bool
    ) -> None:
        """`words` are the card's entry on the board."""
        self.document = document
        self.id = group_id
        self.in_play = in_play
        names = [word.value for word in words if word.kind == "quoted"]
        self.name = names[0]
        #: How a board line points at this very card.
        self.reference = quote(names[-1] if "as" in (w.value.lower() for w in words) else self.name)
        self.state = in_brackets(document, words)
        self.lines = None if self.state.type else document.cards.get(key(self.name))
        self.printed = self.state
        if self.lines and (listed := self.lines.head.words[3:]):
            self.printed = Properties(document, listed, partial(document.replacing, listed))
        self.type = self.printed.type

    def group(self) -> Group:
        group = Group(self.id, "card", self.name, self._summary())
        if self.type is None:
            return group
        group.controls = [*self._figures(), *self._status()]
        if self.type == "kraver":
            soma = [k for k in Keyword if k in SOMA]
            group.groups.append(self._keywords("Soma", soma))
            group.groups.append(
                self._keywords("Ethos keywords", [k for k in Keyword if k not in SOMA])
            )
        group.groups += [self.abilities(), self._particulars()]
        return group

    def _summary(self) -> str:
        shown = {**self.printed.items, **self.state.items}
        abilities = self.lines.abilities if self.lines else []
        words = [text for name, text in shown.items() if name != "kraver" or not self.in_play]
        return ", ".join(
            words + [self.document.typed(a.words).partition(":")[0] for a in abilities]
        )

    def _control(self, label: str, kind: Kind, edit: Callable[[str], Edit], **more: Any) -> Control:
        name = label.lower().replace(" ", "-")
        return Control(
            f"{self.id}.{name}", label, kind, lambda v: self.document.edited(edit(v)), **more
        )

    def _number(self, label: str, properties: Properties, name: str, default: int = 0) -> Control:
        value = properties.number(name)
        edit = partial(properties.setting_number, name)
        return self._control(label, "number", edit, value=default if value is None else value)

    def _figures(self) -> list[Control]:
        most = self._maximum()
        if self.type != "kraver":
            return []
        controls = [
            self._number("HP", self.printed, most),
            self._number("Attack", self.printed, "attack"),
        ]
        if self.in_play:
            full = self.printed.number(most) or 0
            left = self.state.number("hp")
            controls.append(
                self._control(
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
            self._control("Status", "choice", turn, value=now, options=_POSITIONS)
        ] * self.in_play

    def _toggle(self, word: str) -> Control:
        name, on = word.lower(), word.lower() in self.printed.items
        return self._control(
            word, "toggle", lambda _: self.printed.setting({name: None if on else name}), value=on
        )

    def _keywords(self, title: str, keywords: list[Keyword]) -> Group:
        controls = [self._toggle(str(keyword)) for keyword in keywords]
        summary = ", ".join(control.label for control in controls if control.value)
        return Group(
            f"{self.id}.{key(title).split()[0]}", "section", title, summary, controls, minor=True
        )

    def abilities(self) -> Group:
        group = Group(f"{self.id}.abilities", "section", "Abilities", minor=self.type == "kraver")
        for number, line in enumerate(self.lines.abilities if self.lines else []):
            own, text = f"{group.id}.{number}", self.document.typed(line.words)
            retype = partial(self._retyped, line.words)
            controls = [
                Control(f"{own}.text", "Change", "script", retype, text),
                self.document.remover(own, line),
            ]
            group.groups.append(Group(own, "line", text, controls=controls))
        for label, texts in ABILITIES.get(self.type or "", {}).items():
            options = {f"{label}: {text}": text for text in texts}
            menu_id = f"{group.id}.{label.replace(' ', '-')}"
            group.controls.append(
                Control(menu_id, label.capitalize(), "menu", self._with_ability, options=options)
            )
        group.controls.append(
            Control(f"{group.id}.typed", "Or type one", "script", self._with_ability)
        )
        return group

    def _retyped(self, words: Sequence[Word], text: str) -> str:
        return self.document.edited(self.document.replacing(words, text))

    def _with_ability(self, text: str) -> str:
        document = self.document
        if self.lines:
            return document.edited(
                document.inserting(self.lines.last_line, text, self.lines.head, 1)
            )
        # A card defined on the spot has nowhere to put it, so it gets a `card` line.
        items, most = self.state.items, self._maximum()
        is_state = (*_STATE, *(["hp"] if most == "max hp" else []))
        printed = [t.replace("max hp", "hp") for name, t in items.items() if name not in is_state]
        card = f"card {quote(self.name)}: {', '.join(printed)}\n  {text}"
        cleared = self.state.setting({name: None for name in items if name not in is_state})
        return document.edited(defining(document, card), cleared)

    def _particulars(self) -> Group:
        controls = [Control(f"{self.id}.name", "Name", "text", self._renamed, self.name)]
        if self.type != "capital":
            controls.append(self._number("Cost to Play", self.printed, "cost"))
        if self.type == "kraver":
            controls.append(self._number("Cost to Attack", self.printed, "attack cost"))
            species = self.printed.items.get("species", "").partition(" ")[2].replace('"', "")
            controls.append(self._control("Species", "text", self._with_species, value=species))
        elif "upgrade" in (self.type or ""):
            controls.append(self._toggle("Barrier"))
        return Group(f"{self.id}.more", "section", "Name and costs", controls=controls, minor=True)

    def _with_species(self, value: str) -> Edit:
        names = (name.strip() for name in value.replace(" and ", ",").split(","))
        species = " and ".join(map(quote, filter(None, names)))
        return self.printed.setting({"species": species and f"species {species}"})

    def _renamed(self, name: str) -> str:
        if key(name) != key(self.name) and key(name) in self.document.quoted:
            raise InputError(f"Another card is already called “{name}”.")
        return self.document.edited(
            *self.document.renaming(self.name, quote(name), kinds=("quoted",))
        )


def defining(document: Document, card: str) -> Edit:
    """Put a card's definition above the players."""
    like = document.seats[0].head if document.seats else None
    return document.inserting(document.header_end, card if document.cards else f"\n{card}", like)
