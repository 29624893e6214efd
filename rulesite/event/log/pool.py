"""The event's card pool: which of a scenario's cards belong in it, and when two are the same."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from rules_text.errors import InputError
from scenario_dsl import editing, loads
from scenario_dsl.editing import Group
from scenario_dsl.loading import EventCards, OutsideCards
from scenario_dsl.syntax import key, statements

_WITH_BRACKETS = re.compile(r"""["”]\s*\(""")
_NUMBERED = re.compile(r"(.+) [0-9]+")


def may_have_cards(game: str, text: str) -> bool:
    """A quick look, for a page that only offers to save them."""
    return bool(_WITH_BRACKETS.search(text) or editing.cards_in(text))


def cards_of(game: str, text: str) -> dict[str, str]:
    """Those with a `card` line or defined on the spot, less the board form's nameless ones."""
    cards, groups = editing.cards_in(text), list(_groups(game, text))
    named = set(map(key, cards))
    for group in groups:
        if group.definition and key(group.title) not in named and _is_sound(game, group.definition):
            cards[group.title] = group.definition
            named.add(key(group.title))
    # The button "Add Kraver" makes "Kraver 1", which means another card on every board.
    buttons = {key(c.label) for group in groups for c in group.controls} | _first_buttons(game)
    return {
        name: definition
        for name, definition in cards.items()
        if not ((noun := _NUMBERED.fullmatch(name)) and key(f"Add {noun[1]}") in buttons)
    }


def checked_cards(game: str, text: str, outside: OutsideCards) -> dict[str, str]:
    """The cards to save. Every judge's board form will offer them, so each must be sound alone."""
    offered = cards_of(game, text)
    if not offered:
        advice = "A card such as “Kraver 1” stays out of the pool until you give it its name."
        raise InputError(
            "This scenario defines no cards with names of their own.", suggestion=advice
        )
    listed = EventCards(outside.imported(game), {})
    offered = {name: card for name, card in offered.items() if _adds_to(listed, name, card)}
    if not offered:
        raise InputError(
            "Each of these cards is from the card list, so every judge has it already."
        )
    for name, definition in offered.items():
        try:
            loads(f"game {game}\n{definition}")
        except InputError as error:
            message = f"Nothing was saved, because of a mistake in “{name}”: {error.message}"
            raise InputError(message, suggestion=error.suggestion) from None
    return offered


def _adds_to(listed: EventCards, name: str, definition: str) -> bool:
    """Whether it is more than a listed card as that is, or as it once was."""
    as_listed = listed.definition(name)
    return not (
        as_listed and (alike(as_listed, definition) or listed.has_changed(name, definition))
    )


def cards_brought(game: str, text: str, before: str = "") -> dict[str, str]:
    """The cards of a scenario that its earlier text, if it had one, did not define the same way."""
    had = cards_of(game, before) if before else {}
    return dict(cards_of(game, text).items() - had.items())


@cache
def _first_buttons(game: str) -> set[str]:
    return {key(control.label) for control in editing.board_form(game, "").all_controls()}


def _groups(game: str, text: str) -> Iterator[Group]:
    with suppress(InputError):  # The board is too large for the form.
        todo = [editing.board_form(game, text).board]
        while todo:
            yield (group := todo.pop())
            todo += reversed(group.groups)


def _is_sound(game: str, definition: str) -> bool:
    try:
        loads(f"game {game}\n{definition}")
    except InputError:
        return False
    return True


def alike(one: str, other: str) -> bool:
    """Whether two definitions differ in nothing but layout, case and comments."""
    return one == other or _words(one) == _words(other)


def _words(definition: str) -> list[list[str]]:
    return [[key(word.value) for word in each.words] for each in statements(definition)]
