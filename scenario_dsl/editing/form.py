"""The board builder as plain data, so that the page that draws it knows no game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules_text.errors import InputError
from scenario_dsl.editing.draft import Draft, Edit, Edited, SeatLines
from scenario_dsl.syntax.parser import MAX_NUMBER
from scenario_dsl.syntax.words import Statement, is_one_word, key, tidy
from scenario_dsl.table.references import name_of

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
class Form:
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


class SideForm:
    def __init__(self, document: Draft, group_id: str, seat: SeatLines | None = None) -> None:
        self.document = document
        self.id = group_id
        self.seat = seat
        self.name = seat.name if seat else "Table"
        self.rows = seat.lines if seat else document.shared

    def group(self, controls: Iterable[Control], groups: Iterable[Group]) -> Group:
        return Group(self.id, "player", self.name, controls=list(controls), groups=list(groups))

    def lines(self, what: str) -> list[Statement]:
        return [statement for statement, row in self.rows if row.what == what]

    def new_line(self, text: str) -> Edit:
        if self.seat is None:
            return self.document.on_the_table(text)
        return self.document.inserting(self.seat.last_line, text, self.seat.head, 1)

    def setting(self, what: str, text: str | None) -> list[Edit]:
        """Make this the only line of its kind, or with no text have none."""
        lines = self.lines(what)
        if not text:
            return [self.document.deleting(line) for line in lines]
        first = self.document.replacing(lines[0].words, text) if lines else self.new_line(text)
        return [first, *map(self.document.deleting, lines[1:])]

    def number(self, label: str, what: str, assumed: int = 0, unit: str = "") -> Control:
        """A line such as `energy 3`. `unit` follows the number on a new line."""
        given = [w for line in self.lines(what) for w in line.words if w.kind == "number"]

        def written(value: str) -> Edited:
            if given:
                return self.document.edited(self.document.replacing(given[:1], value))
            return self.document.edited(self.new_line(f"{what} {value} {unit}".rstrip()))

        number = int(given[0].value) if given else assumed
        return Control(control_id(self.id, what), label, "number", written, number)

    def flag(self, label: str, line: str) -> Control:
        """A line that is either there or not."""
        on = bool(self.lines(line))
        edits = self.setting(line, None if on else line)
        return Control(
            control_id(self.id, line), label, "toggle", lambda _: self.document.edited(*edits), on
        )

    def identity(self, *leaving: Edit) -> list[Control]:
        """The player's name, and their removal, which makes the `leaving` edits too."""
        controls = [Control(f"{self.id}.name", "Name", "text", self._renamed, self.name)]
        if self.document.seats[2:]:
            controls.append(
                Control(
                    f"{self.id}.remove", "Remove player", "button", lambda _: self._removed(leaving)
                )
            )
        return controls

    def _removed(self, leaving: Iterable[Edit]) -> Edited:
        assert self.seat
        document = self.document
        lines = [self.seat.head, *(statement for statement, _ in self.rows)]
        edits = [*leaving, *map(document.deleting, lines)]
        if document.turn and key(document.turn[1].player) == key(self.name):
            heir = next(seat for seat in document.seats if seat is not self.seat)
            edits.append(document.replacing(document.turn[0].words[1:2], name_of(heir.name)))
        return document.edited(*edits)

    def _renamed(self, name: str) -> Edited:
        assert self.seat
        document = self.document
        if key(name) != key(self.name) and key(name) in document.players:
            raise InputError(f"There is already a player called “{name}”.")
        if not is_one_word(name) and document.card_words(name):
            raise InputError(f"A card is already called “{name}”.")
        named = [word for line in document.statements for word in document.players_in(line)]
        own = [self.seat.head.words[1], *(w for w in named if key(w.value) == key(self.name))]
        return document.edited(*(document.replacing([word], name_of(name)) for word in own))


def sides(document: Draft) -> list[SideForm]:
    return [SideForm(document, f"p{n}", seat) for n, seat in enumerate(document.seats)]


def one_player(players: list[SideForm], label: str, line: str) -> Control:
    """A line that at most one player can have."""
    document, by_id = players[0].document, {side.id: side.name for side in players}

    def given(chosen: str) -> Edited:
        edits = (side.setting(line, line if side.id == chosen else None) for side in players)
        return document.edited(*(edit for several in edits for edit in several))

    now = next((side.id for side in players if side.lines(line)), "none")
    options = {"none": "Not given", **by_id}
    return Control(control_id("table", line), label, "choice", given, now, options)


_EXAMPLE_PLAYERS = ("Ana", "Ben", "Cleo", "Dee")


class TurnForm:
    """The `turn` line, or what is assumed without one."""

    def __init__(self, document: Draft, assumed_step: str) -> None:
        self.document = document
        turn = document.turn[1] if document.turn else None
        first = document.seats[0].name if document.seats else ""
        self.player = str(turn.player) if turn else first
        self.step = str(turn.step) if turn and turn.step else assumed_step

    def setting(self, player: str = "", step: str = "") -> Edit:
        line = f"turn {name_of(player or self.player)}, {step or self.step}"
        if self.document.turn:
            return self.document.replacing(self.document.turn[0].words, line)
        return self.document.on_the_table(line)

    def controls(self, label: str, steps: Mapping[str, str], kind: Kind = "menu") -> list[Control]:
        players = {seat.name: seat.name for seat in self.document.seats}
        if not players:
            return []

        def handed(player: str) -> Edited:
            return self.document.edited(self.setting(player))

        def moved(step: str) -> Edited:
            return self.document.edited(self.setting(step=step))

        return [
            Control("turn.player", "Whose turn", "choice", handed, self.player, players),
            Control("turn.step", label, kind, moved, self.step, dict(steps)),
        ]


def whole_form(
    document: Draft, sides: Iterable[Group], controls: Iterable[Control], most_players: int
) -> Form:
    board = Group("board", "board", "Board", controls=list(controls), groups=list(sides))
    free = [name for name in _EXAMPLE_PLAYERS if key(name) not in document.players]
    if free and len(document.seats) < most_players:
        edit = document.on_the_table(f"player {free[0]}")
        board.controls.append(
            Control("board.add", "Add a player", "button", lambda _: document.edited(edit))
        )
    script = [line_group(document, f"line-{n}", line) for n, line in enumerate(document.script)]
    return Form(document.text, board, script)


def line_group(draft: Draft, group_id: str, line: Statement) -> Group:
    """A line of the text as it stands, with a button that removes it."""
    remove = Control(
        f"{group_id}.remove", "Remove", "button", lambda _: draft.edited(draft.deleting(line))
    )
    return Group(group_id, "line", draft.typed(line.words), controls=[remove])
