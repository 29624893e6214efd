"""The board form's controls for one card: what is printed on it, and its state on the board."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from rules_text.errors import InputError
from scenario_dsl.editing.draft import Edit, split_at_commas
from scenario_dsl.editing.form import Control, FormPart, Group
from scenario_dsl.syntax import Word, is_one_word, key, quote

#: Properties whose value is a bare word, which is no part of their name.
_BEFORE_A_WORD = (["owned", "by"], ["attaches", "to"], ["attacks"])


class Properties:
    """A list such as `kraver, hp 3, wasted`, on a `card` line or in brackets on the board."""

    def __init__(self, part: FormPart, words: Sequence[Word], write: Callable[[str], Edit]) -> None:
        """`write` puts another list in its place."""
        self._part, self._write = part, write
        #: Each as it was typed, by its name.
        self.items: dict[str, str] = {}
        for place, item in enumerate(split_at_commas(words)):
            name = _name_of(item)
            if not name or name in self.items:  # It opens with a number, or is repeated.
                name = f"#{place}"
            self.items[name] = part.draft.typed(item)

    def one_of(self, names: Sequence[str]) -> str | None:
        return next((name for name in self.items if name in names), None)

    def after(self, name: str) -> list[str]:
        """The words of a property that follow its name."""
        return self.items.get(name, "").split()[len(name.split()) :]

    def number(self, name: str) -> int | None:
        first = next(iter(self.after(name)), "")
        return int(first) if first.removeprefix("-").isdecimal() and len(first) < 9 else None

    def setting(self, changes: Mapping[str, str | None]) -> Edit:
        """`changes` has the new text of some properties by name, or None to leave one out."""
        return self._write(", ".join(filter(None, {**self.items, **changes}.values())))

    # Controls

    def figure(self, label: str, name: str, assumed: int = 0) -> Control:
        """Whatever follows the number, such as a type of Nekthar, stays."""

        def written(value: str) -> Edit:
            return self.setting({name: " ".join((name, value, *self.after(name)[1:]))})

        number = self.number(name)
        return self._part.control(label, "number", written, assumed if number is None else number)

    def toggle(self, word: str) -> Control:
        """A keyword with a number, such as "Ward 1", is on whatever its number is."""
        text = word.lower()
        name = text.rstrip("0123456789 ")
        on = name in self.items
        edit = self.setting({name: None if on else text})
        label = self.items[name].title() if on and name != text else word
        return self._part.control(label, "toggle", lambda _: edit, on)

    def choice(self, label: str, words: Iterable[str], assumed: str | None = None) -> Control:
        """Properties of which a card has one. The one that is `assumed` is not written."""
        options = {word.lower(): str(word) for word in words}

        def written(value: str) -> Edit:
            return self.setting(
                dict.fromkeys(options) | {value: None if value == assumed else value}
            )

        now = self.one_of(list(options)) or assumed
        return self._part.control(label, "choice", written, now, options)


def _name_of(item: list[Word]) -> str:
    words: list[str] = []
    for word in item:
        if word.kind != "word" or word.value.lower() == "x" or words in _BEFORE_A_WORD:
            break
        words.append(word.value.lower())
    return " ".join(words)


def in_brackets(part: FormPart, words: Sequence[Word]) -> Properties:
    """The brackets among a board entry's words, whether or not it has any yet."""
    marks = [place for place, word in enumerate(words) if word.mark in ("(", ")")]
    opening, closing = marks[:2] or (len(words), len(words))
    start, end = part.draft.span(words[:opening])[1], part.draft.span(words[: closing + 1])[1]
    inside = words[opening + 1 : closing]
    return Properties(part, inside, lambda text: (start, end, f" ({text})" if text else ""))


class CardControls(FormPart):
    """A game subclasses this to say what its cards have."""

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

    def __init__(self, place: FormPart, words: Sequence[Word], in_play: bool) -> None:
        """`words` are the card's entry on the board."""
        super().__init__(place.draft, place.id)
        self.in_play = in_play
        self.name = next(word.value for word in words if word.kind == "quoted")
        self.entry = next(entry for entry in self.draft.entries if entry.word in words)
        self.state = in_brackets(self, words)
        #: Its `card` line with its abilities, unless it is defined on the spot or by the game.
        self.lines = None if self.type_in(self.state) else self.draft.cards.get(key(self.name))
        self.ability_lines = self.lines.abilities if self.lines else []
        self.printed = self.state
        if self.lines and (listed := self.lines.head.words[3:]):
            self.printed = Properties(self, listed, partial(self.draft.replacing, listed))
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
        """The controls that are folded away with its name."""
        return []

    def is_state(self, name: str) -> bool:
        return name in self.states

    def as_printed(self, item: str) -> str:
        """A property from the brackets, as a `card` line gives it."""
        return item

    # Groups

    def group(self) -> Group:
        group = Group(self.id, "card", self.name, self._summary())
        if self.type is None:
            return group
        if self.printed is self.state:
            group.definition = self._as_card_line()
        name = self.control("Name", "text", self._renaming, self.name)
        more = self.section("more", self.particulars_title, [name, *self.particulars()])
        group.controls = self.controls()
        group.groups = [*self.sections(), self.abilities(), more]
        return group

    def _summary(self) -> str:
        shown = {**self.printed.items, **self.state.items}
        words = [
            text for name, text in shown.items() if not (name in self.fighters and self.in_play)
        ]
        labels = [self.draft.typed(line.words).partition(":")[0] for line in self.ability_lines]
        return ", ".join(words + labels)

    def keywords(self, title: str, keywords: Iterable[str]) -> Group:
        controls = [self.printed.toggle(str(keyword)) for keyword in keywords]
        summary = ", ".join(control.label for control in controls if control.value)
        return self.section(title.split()[0], title, controls, summary=summary)

    def abilities(self) -> Group:
        part, lines = self.part("abilities"), []
        for number, line in enumerate(self.ability_lines):
            own, retype = part.part(str(number)), partial(self.draft.replacing, line.words)
            text = self.draft.typed(line.words)
            lines.append(
                own.as_line(line, own.control("Change", "script", retype, text, name="text"))
            )
        offered = self.abilities_offered.get(self.type or "", {})
        controls = [part.ability_menu(kind, texts, self.adding) for kind, texts in offered.items()]
        controls.append(part.control("Or type one", "script", self.adding, name="typed"))
        minor = self.type in self.fighters
        return self.section("abilities", "Abilities", controls, lines, minor=minor)

    # Edits

    def adding(self, ability: str) -> list[Edit]:
        draft = self.draft
        if not self.lines:
            # A card defined on the spot has nowhere to put an ability, so it gets a `card` line.
            printed = [name for name in self.state.items if not self.is_state(name)]
            card = draft.defining(f"{self._as_card_line()}\n  {ability}")
            return [card, self.state.setting(dict.fromkeys(printed))]
        for line in self.ability_lines:
            if _label(ability) in self.one_each and _label(draft.typed(line.words)) == _label(
                ability
            ):
                return [draft.replacing(line.words, ability)]
        return [draft.inserting(self.lines.last_line, ability, self.lines.head, 1)]

    def _as_card_line(self) -> str:
        printed = (text for name, text in self.state.items.items() if not self.is_state(name))
        return f"card {quote(self.name)}: {', '.join(map(self.as_printed, printed))}"

    def _renaming(self, name: str) -> list[Edit]:
        draft = self.draft
        if key(name) != key(self.name) and draft.card_words(name):
            raise InputError(f"Another card is already called “{name}”.")
        if key(name) in draft.players and not is_one_word(name):
            raise InputError(f"A player is already called “{name}”.")
        return [draft.replacing([word], quote(name)) for word in draft.card_words(self.name)]


def _label(ability: str) -> str:
    """A card's only effect is its first mode."""
    label = key(ability.partition(":")[0])
    return "effect" if label == "mode 1" else label
