"""The board lines of one player, or those that belong to none, and the controls for them."""

from collections.abc import Iterable

from rules_text.errors import InputError
from scenario_dsl.editing.document import Document, SeatLines
from scenario_dsl.editing.edits import Edit, Edited
from scenario_dsl.editing.sheet import Control, Group, control_id
from scenario_dsl.syntax.words import Statement, is_one_word, key
from scenario_dsl.table.references import name_of


class Side:
    def __init__(self, document: Document, group_id: str, seat: SeatLines | None = None) -> None:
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


def sides(document: Document) -> list[Side]:
    return [Side(document, f"p{n}", seat) for n, seat in enumerate(document.seats)]


def one_player(players: list[Side], label: str, line: str) -> Control:
    """A line that at most one player can have."""
    document, by_id = players[0].document, {side.id: side.name for side in players}

    def given(chosen: str) -> Edited:
        edits = (side.setting(line, line if side.id == chosen else None) for side in players)
        return document.edited(*(edit for several in edits for edit in several))

    now = next((side.id for side in players if side.lines(line)), "none")
    options = {"none": "Not given", **by_id}
    return Control(control_id("table", line), label, "choice", given, now, options)
