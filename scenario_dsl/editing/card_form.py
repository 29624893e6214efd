"""The list of properties on a `card` line, or in brackets after a card on the board."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from rules_text.errors import InputError
from scenario_dsl.editing.draft import Draft, Edit, Edited, reference_to, split_at_commas
from scenario_dsl.editing.form import Control, Group, Kind, control_id, line_group
from scenario_dsl.syntax.words import Word, is_one_word, key, quote

#: Properties whose value is a bare word, which is no part of their name.
_BEFORE_A_WORD = (["owned", "by"], ["attaches", "to"], ["attacks"])


class Properties:
    """A list such as `kraver, hp 3, wasted`, and how to put another in its place."""

    def __init__(
        self, document: Draft, words: Sequence[Word], write: Callable[[str], Edit]
    ) -> None:
        self.items: dict[str, str] = {}
        for place, item in enumerate(split_at_commas(words)):
            name = _name_of(item)
            # A repeated property, or one that opens with a number, goes by its place.
            self.items[name if name and name not in self.items else f"#{place}"] = document.typed(
                item
            )
        self._write = write

    def one_of(self, names: Sequence[str]) -> str | None:
        return next((name for name in self.items if name in names), None)

    def number(self, name: str) -> int | None:
        rest = self.items.get(name, "").split()[len(name.split()) :]
        return (
            int(rest[0])
            if rest and rest[0].removeprefix("-").isdecimal() and len(rest[0]) < 9
            else None
        )

    def setting(self, changes: Mapping[str, str | None]) -> Edit:
        return self._write(", ".join(filter(None, {**self.items, **changes}.values())))

    def setting_number(self, name: str, value: str) -> Edit:
        """Whatever follows the number, such as a type of Nekthar, stays."""
        rest = self.items.get(name, "").split()[len(name.split()) + 1 :]
        return self.setting({name: " ".join((name, value, *rest))})


def _name_of(item: list[Word]) -> str:
    words: list[str] = []
    for word in item:
        if word.kind != "word" or word.value.lower() == "x" or words in _BEFORE_A_WORD:
            break
        words.append(word.value.lower())
    return " ".join(words)


def in_brackets(document: Draft, words: Sequence[Word]) -> Properties:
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


class CardForm:
    types: ClassVar[Sequence[str]]
    #: The properties that belong to one copy on the board.
    states: ClassVar[Sequence[str]]
    #: For each type of card, its kinds of ability line and what each might say.
    abilities_offered: ClassVar[Mapping[str, Mapping[str, Sequence[str]]]]
    #: The types that have figures enough for their abilities to start folded away.
    fighters: ClassVar[Sequence[str]] = ()
    #: The kinds of ability line of which a card has one, so that a new one replaces the old.
    one_each: ClassVar[Sequence[str]] = ()
    particulars_title = "Name and costs"

    def __init__(
        self, document: Draft, group_id: str, words: Sequence[Word], in_play: bool
    ) -> None:
        """`words` are the card's entry on the board."""
        self.document = document
        self.id = group_id
        self.in_play = in_play
        self.name = next(word.value for word in words if word.kind == "quoted")
        placed = next(card for card in document.placed if card.word in words)
        #: How a board line points at this very card.
        self.reference = reference_to(placed, document.placed)
        self.placed = placed
        self.state = in_brackets(document, words)
        self.lines = None if self.type_in(self.state) else document.cards.get(key(self.name))
        self.printed = self.state
        if self.lines and (listed := self.lines.head.words[3:]):
            self.printed = Properties(document, listed, partial(document.replacing, listed))
        self.type = self.type_in(self.printed)

    # What a game provides

    def type_in(self, properties: Properties) -> str | None:
        return properties.one_of(self.types)

    def controls(self) -> list[Control]:
        """Those that show as soon as the card is unfolded."""
        return []

    def sections(self) -> list[Group]:
        return []

    def particulars(self) -> list[Control]:
        """Those that are folded away with its name."""
        return []

    def is_state(self, name: str) -> bool:
        return name in self.states

    def as_printed(self, item: str) -> str:
        """A property from the brackets, as a `card` line gives it."""
        return item

    # The card

    def group(self) -> Group:
        group = Group(self.id, "card", self.name, self._summary())
        if self.type is None:
            return group
        if self.printed is self.state:
            group.definition = self._as_card_line()
        name = Control(f"{self.id}.name", "Name", "text", self._renamed, self.name)
        more = Group(f"{self.id}.more", "section", self.particulars_title, minor=True)
        more.controls = [name, *self.particulars()]
        group.controls = self.controls()
        group.groups = [*self.sections(), self.abilities(), more]
        return group

    def _summary(self) -> str:
        shown = {**self.printed.items, **self.state.items}
        abilities = self.lines.abilities if self.lines else []
        words = [
            text for name, text in shown.items() if name not in self.fighters or not self.in_play
        ]
        return ", ".join(
            words + [self.document.typed(a.words).partition(":")[0] for a in abilities]
        )

    # Kinds of control

    def control(self, label: str, kind: Kind, edit: Callable[[str], Edit], **more: Any) -> Control:
        return Control(
            control_id(self.id, label), label, kind, lambda v: self.document.edited(edit(v)), **more
        )

    def number(self, label: str, properties: Properties, name: str, default: int = 0) -> Control:
        value = properties.number(name)
        edit = partial(properties.setting_number, name)
        return self.control(label, "number", edit, value=default if value is None else value)

    def toggle(self, word: str, properties: Properties) -> Control:
        """A keyword with a number, such as "Ward 1", is on whatever its number is."""
        text = word.lower()
        name = text.rstrip("0123456789 ")
        on = name in properties.items
        edit = properties.setting({name: None if on else text})
        label = properties.items[name].title() if on and name != text else word
        return self.control(label, "toggle", lambda _: edit, value=on)

    def choice(self, label: str, properties: Properties, words: Iterable[str]) -> Control:
        """Properties of which a card has one."""
        options = {word.lower(): word for word in words}
        return self.control(
            label,
            "choice",
            lambda value: properties.setting(dict.fromkeys(options) | {value: value}),
            value=properties.one_of(list(options)),
            options=options,
        )

    def keywords(self, title: str, keywords: Iterable[str]) -> Group:
        controls = [self.toggle(str(keyword), self.printed) for keyword in keywords]
        summary = ", ".join(control.label for control in controls if control.value)
        return Group(
            f"{self.id}.{key(title).split()[0]}", "section", title, summary, controls, minor=True
        )

    # Abilities and name

    def abilities(self) -> Group:
        group = Group(
            f"{self.id}.abilities", "section", "Abilities", minor=self.type in self.fighters
        )
        for number, line in enumerate(self.lines.abilities if self.lines else []):
            own = line_group(self.document, f"{group.id}.{number}", line)
            retype = partial(self._retyped, line.words)
            own.controls.insert(0, Control(f"{own.id}.text", "Change", "script", retype, own.title))
            group.groups.append(own)
        for label, texts in self.abilities_offered.get(self.type or "", {}).items():
            options = {f"{label}: {text}": text for text in texts}
            menu_id = control_id(group.id, label)
            group.controls.append(
                Control(menu_id, label.capitalize(), "menu", self.with_ability, options=options)
            )
        group.controls.append(
            Control(f"{group.id}.typed", "Or type one", "script", self.with_ability)
        )
        return group

    def _retyped(self, words: Sequence[Word], text: str) -> Edited:
        return self.document.edited(self.document.replacing(words, text))

    def with_ability(self, text: str) -> Edited:
        document = self.document
        if self.lines:
            label = _label(text)
            for line in self.lines.abilities if label in self.one_each else ():
                if _label(document.typed(line.words)) == label:
                    return self._retyped(line.words, text)
            return document.edited(
                document.inserting(self.lines.last_line, text, self.lines.head, 1)
            )
        # A card defined on the spot has nowhere to put it, so it gets a `card` line.
        printed = [name for name in self.state.items if not self.is_state(name)]
        card = document.defining(f"{self._as_card_line()}\n  {text}")
        return document.edited(card, self.state.setting(dict.fromkeys(printed)))

    def _as_card_line(self) -> str:
        printed = (text for name, text in self.state.items.items() if not self.is_state(name))
        return f"card {quote(self.name)}: {', '.join(map(self.as_printed, printed))}"

    def _renamed(self, name: str) -> Edited:
        document = self.document
        if key(name) != key(self.name) and document.card_words(name):
            raise InputError(f"Another card is already called “{name}”.")
        if key(name) in document.players and not is_one_word(name):
            raise InputError(f"A player is already called “{name}”.")
        own = document.card_words(self.name)
        return document.edited(*(document.replacing([word], quote(name)) for word in own))


def _label(ability: str) -> str:
    """A card's only effect is its first mode."""
    label = key(ability.partition(":")[0])
    return "effect" if label == "mode 1" else label
