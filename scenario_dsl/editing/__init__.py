"""A scenario while it is being written: the board builder's view of it, and the editor's.

The text is the only state. The builder is worked out from it afresh each time, and each of its
controls changes just the words that it stands for, so nothing else that was typed is lost; then
`following` mends or takes out the lines that depended on those words.
"""

from collections.abc import Iterable, Mapping

from rules_text.errors import InputError
from scenario_dsl.editing.changes import adopted
from scenario_dsl.editing.completion import completions
from scenario_dsl.editing.dependents import Change, with_dependents
from scenario_dsl.editing.draft import Draft
from scenario_dsl.editing.form import Control, Form
from scenario_dsl.loading.loader import MAX_ABILITIES, TOO_MANY_ABILITIES
from scenario_dsl.running.walkthrough import Addition
from scenario_dsl.table.dialect import dialect, game_module

__all__ = [
    "Change",
    "add",
    "add_lines",
    "adopted",
    "blank",
    "board_form",
    "cards_in",
    "change",
    "completions",
    "use",
    "with_readings",
]

MAX_BUILDER_CARDS = 150


def blank(game: str) -> str:
    return dialect(game).blank


def board_form(game: str, text: str, spare_cards: Mapping[str, str] | None = None) -> Form:
    """`spare_cards` are definitions by name, such as `cards_in` gives, to offer for reuse."""
    document = Draft(game, text if text.strip() else blank(game))
    lines = [*document.shared, *(line for seat in document.seats for line in seat.lines)]
    on_board = (word for line, _ in lines for word in line.words)
    if sum(word.kind == "quoted" for word in on_board) > MAX_BUILDER_CARDS:
        raise InputError(
            f"The builder shows up to {MAX_BUILDER_CARDS} cards. Edit this one as text."
        )
    if any(len(card.abilities) > MAX_ABILITIES for card in document.cards.values()):
        raise InputError(TOO_MANY_ABILITIES)
    form: Form = game_module(game, "form").board_form(document, spare_cards or {})
    return form


def change(
    game: str,
    text: str,
    control: str,
    value: str = "",
    spare_cards: Mapping[str, str] | None = None,
) -> str:
    """The text after the control with this id is used."""
    board = board_form(game, text, spare_cards)
    return use(game, board, board.control(control), value).text


def use(game: str, board: Form, control: Control, value: str) -> Change:
    """Use a control, and carry the rest of the text along with it."""
    return with_dependents(Draft(game, board.text), control.use(value))


def add(game: str, text: str, additions: Iterable[Addition]) -> Change:
    """Add lines of script, each under the line that it names; 0 is the end of the scenario."""
    before = Draft(game, text)
    return with_dependents(before, before.with_lines(additions))


def add_lines(game: str, text: str, additions: Iterable[Addition]) -> str:
    """As `add`, but with no other line touched."""
    return str(Draft(game, text).with_lines(additions))


def cards_in(game: str, text: str) -> dict[str, str]:
    """The definition of each card that has a `card` line, by name."""
    document = Draft(game, text, whole=True)
    return {card.name: document.text_of(card) for card in document.cards.values()}


def with_readings(game: str, text: str, readings: Mapping[str, str]) -> str:
    """The text with a `reading` line for each question on which it takes none itself."""
    document = Draft(game, text)
    taken = {s.words[1].value.lower() for s in document.starting_with("reading") if s.words[1:]}
    wanted = [f"reading {q} = {name}" for q, name in readings.items() if q not in taken]
    return str(document.with_lines((document.header_end, line) for line in wanted))
