"""The board builder's side of the judge page: what its form asks for, and what to draw."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from rules_text.errors import InputError
from rulesite.web.views.submitted import check_length
from scenario_dsl import Scenario, editing
from scenario_dsl.editing.dependents import DroppedLine
from scenario_dsl.editing.form import Control, Form, Group
from scenario_dsl.running.walkthrough import Addition

#: A menu with more options is sent only when it is unfolded.
_LONG_MENU = 30
#: Each change reads the whole text again. A page has fewer fields than this.
_MOST_CHANGES = 40
_MOST_ADDITIONS = 200
_DESCRIBING = ("expect", "ruling")


class Builder:
    """A text, and the one group of its board that is unfolded, with those around it."""

    def __init__(self, game: str, text: str, cards: Mapping[str, str], unfolded: str = "") -> None:
        self.game = game
        self.unfolded = unfolded
        #: Why a change was not made, by the id of its control, and what was typed for it.
        self.refusals: dict[str, InputError] = {}
        self.typed: dict[str, str] = {}
        #: The group that the last change was in, for the page to open at.
        self.place = ""
        #: Why there is no sheet, when there is none.
        self.problem = ""
        #: The lines that went with the changes, and the text that has them.
        self.gone: list[DroppedLine] = []
        self.before = text
        self.tapped = False
        #: Whether a library ruling has just lost the lines that described it.
        self.adopted = False
        self._cards = cards
        self.write(text)

    def write(self, text: str) -> None:
        self.text = text
        try:
            check_length(text)
            self.sheet: Form | None = editing.board_form(self.game, text, self._cards)
        except InputError as error:
            self.sheet, self.problem = None, error.message
        self.board = self.sheet and _folded(self.sheet.board)

    @property
    def path(self) -> list[str]:
        """The ids of the groups to draw unfolded."""
        return [group.id for group in self._path_to(self.unfolded)]

    def _path_to(self, wanted: str) -> list[Group]:
        """The groups down to the one that has this id, or has a control with it."""
        for path in _paths(self.board) if self.board else ():
            if wanted in (path[-1].id, *(control.id for control in path[-1].controls)):
                return path
        return []

    def submit(self, form: Mapping[str, str]) -> None:
        """Fields come before the button, so that a tap elsewhere loses nothing that was typed."""
        for control, value in _changed_fields(form)[:_MOST_CHANGES]:
            self._use(control, lambda _, value=value: value)  # type: ignore[misc]
            if control in self.refusals:
                self.typed[control] = value
        if "use" in form:
            control, _, value = form["use"].partition("=")
            self._use(control, lambda _: value)
        elif "more" in form:
            self._use(form["more"], lambda control: _stepped(control, 1))
        elif "less" in form:
            self._use(form["less"], lambda control: _stepped(control, -1))
        elif "add" in form:
            self._add(form["add"])
        elif "fold" in form:
            self._fold(form["fold"])
        elif "undo" in form:
            self.write(form["undo"])

    def adopt(self, ready_made: Iterable[Scenario]) -> None:
        if self.sheet and (change := editing.adopted(self.game, self.text, ready_made)):
            self.adopted = True
            gone = (*self.gone, *change.gone)
            self.gone = [each for each in gone if not each.line.startswith(_DESCRIBING)]
            self.write(change.text)

    def _take(self, change: editing.Change) -> None:
        self.gone += change.gone
        self.tapped = True
        self.write(change.text)

    def _fold(self, group: str) -> None:
        around = [outer.id for outer in self._path_to(group)[-2:-1]]
        self.unfolded = "".join(around) if group in self.path else group
        self.place = group

    def _add(self, lines: str) -> None:
        try:
            check_length(self.text)
            self._take(editing.add(self.game, self.text, _additions(lines, self.text)))
        except InputError as error:
            self.refusals["add"] = error

    def _use(self, control_id: str, value_for: Callable[[Control], str]) -> None:
        try:
            if self.sheet is None:
                raise InputError("That part of the board is no longer in the text.")
            control = self.sheet.control(control_id)
            change = editing.use(self.game, self.sheet, control, value_for(control))
        except InputError as error:
            self.refusals[control_id] = error
            return
        cards, unfolded = set(self._card_ids()), self._path_to(self.unfolded)
        self.place = "".join(group.id for group in self._path_to(control_id)[-1:]) or "script"
        self._take(change)
        if added := [card for card in self._card_ids() if card not in cards]:
            self.unfolded = self.place = added[0]
        elif (now := self._follow(unfolded)) != self.unfolded:
            self.unfolded = self.place = now

    def _card_ids(self) -> list[str]:
        paths = _paths(self.board) if self.board else ()
        return [path[-1].id for path in paths if path[-1].kind == "card"]

    def _follow(self, before: list[Group]) -> str:
        """A card's id is its place in a row, so it changes when a card moves or leaves."""
        if len(before) < 2 or before[-1].kind != "card":
            return self.unfolded
        row, card = before[-2:]
        now = [inner for group in self._path_to(row.id)[-1:] for inner in group.groups]
        if len(now) < len(row.groups):
            return row.id
        if sorted(map(_looks, now)) != sorted(map(_looks, row.groups)):
            return self.unfolded
        alike = [other.id for other in now if _looks(other) == _looks(card)]
        return card.id if card.id in alike else alike[0]


def _looks(card: Group) -> tuple[str, str]:
    return card.title, card.summary


def _paths(group: Group) -> Iterator[list[Group]]:
    yield [group]
    for inner in group.groups:
        yield from ([group, *path] for path in _paths(inner))


def _folded(group: Group) -> Group:
    """The group with its bulky controls put into groups of their own, which start folded."""
    controls, groups = group.controls, [_folded(inner) for inner in group.groups]
    if group.kind == "zone" and not group.minor and controls[2:]:
        figures = (f"{c.label}: {c.value}" for c in controls if c.kind == "number" and c.value)
        adding = Group(f"{group.id}.add", "section", "Add cards", ", ".join(figures), controls)
        return replace(group, controls=[], groups=[*groups, _folded(replace(adding, minor=True))])
    # In a zone that is always open, any menu would stand between the judge and its cards.
    most = 0 if group.kind == "zone" and not group.minor else _LONG_MENU
    long = [control for control in controls if len(control.options) > most and not control.usual]
    groups += [Group(f"{c.id}.menu", "section", c.label, controls=[c], minor=True) for c in long]
    return replace(group, controls=[c for c in controls if c not in long], groups=groups)


def _changed_fields(form: Mapping[str, str]) -> list[tuple[str, str]]:
    """A field `set:ID` comes with `was:ID`, the value that the page gave it."""
    fields = ((name[4:], form[name]) for name in form if name.startswith("set:"))
    return [(control, value) for control, value in fields if value != form.get(f"was:{control}")]


def _stepped(control: Control, by: int) -> str:
    if not isinstance(control.value, int):
        raise InputError(f"{control.label} is not a number.")
    return str(max(0, control.value + by))


def _additions(value: str, text: str) -> list[Addition]:
    unusable = InputError("Those lines cannot be added.", suggestion="Reload the page.")
    try:
        pairs = json.loads(value)
        additions = [(after, line) for after, line in pairs]
    except (ValueError, TypeError, RecursionError):
        raise unusable from None
    last = text.count("\n") + 1
    if additions[_MOST_ADDITIONS:] or not all(
        isinstance(after, int) and after <= last and isinstance(line, str) and _is_text(line)
        for after, line in additions
    ):
        raise unusable
    return additions


def _is_text(line: str) -> bool:
    """JSON can spell half of a surrogate pair, which no page or link can hold."""
    return not any("\ud800" <= character <= "\udfff" for character in line)
