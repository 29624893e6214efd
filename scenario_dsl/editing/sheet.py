"""The board builder as plain data, so that the page that draws it knows no game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from rules_text.errors import InputError
from scenario_dsl.editing.edits import Edited
from scenario_dsl.syntax.parser import MAX_NUMBER
from scenario_dsl.syntax.words import tidy

#: A toggle is a button that is on or off. A choice shows its few options side by side, and a menu
#: keeps its many out of sight. "script" is text in the language, which can be completed.
Kind = Literal["button", "toggle", "number", "choice", "menu", "text", "script"]


@dataclass(frozen=True)
class Control:
    #: Stays the same for as long as the board keeps its shape.
    id: str
    label: str
    kind: Kind
    _edit: Callable[[str], Edited]
    value: str | int | bool | None = None
    #: For a choice or a menu: each option's value, with its wording.
    options: dict[str, str] = field(default_factory=dict)
    #: The usual way to do what its group is for, so it is not folded away however long it is.
    usual: bool = False

    def use(self, value: str) -> Edited:
        """The whole text, with just the words changed that this control stands for."""
        value = " ".join(tidy(value).split())
        if self.kind == "number":
            if (
                not (value.isascii() and value.isdecimal())
                or len(value) > 9
                or int(value) > MAX_NUMBER
            ):
                raise InputError(f"{self.label} must be a whole number from 0 to {MAX_NUMBER}.")
        elif self.kind in ("choice", "menu") and value not in self.options:
            raise InputError(f"Pick one of the options for “{self.label}”.")
        elif self.kind in ("text", "script") and not value:
            raise InputError(f"Type something for “{self.label}”.")
        return self._edit(value)


def control_id(group_id: str, name: str) -> str:
    return f"{group_id}.{name.lower().replace(' ', '-')}"


@dataclass
class Group:
    """A part of the builder: a player, a zone, a card, or a set of a card's controls."""

    id: str
    kind: Literal["board", "player", "zone", "card", "section", "line"]
    title: str
    #: What to show of it while it is folded away.
    summary: str = ""
    controls: list[Control] = field(default_factory=list)
    groups: list["Group"] = field(default_factory=list)
    #: Seldom needed, so it can start folded away.
    minor: bool = False
    #: For a card that is defined on the spot, the `card` line that would define it.
    definition: str = ""

    def all_controls(self) -> Iterator[Control]:
        yield from self.controls
        for group in self.groups:
            yield from group.all_controls()


@dataclass
class Sheet:
    #: The text that it stands for, which is a blank board if none was given.
    text: str
    #: Its groups are the players, then whatever they share.
    board: Group
    #: One group of kind "line" for each line of the script.
    script: list[Group]

    def all_controls(self) -> Iterator[Control]:
        for group in (self.board, *self.script):
            yield from group.all_controls()

    def control(self, wanted: str) -> Control:
        for control in self.all_controls():
            if control.id == wanted:
                return control
        raise InputError("That part of the board is no longer in the text.")
