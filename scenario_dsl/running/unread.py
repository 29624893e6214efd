"""No verdict, because a sentence is unread: what to tell the judge, and the three ways on."""

from typing import NamedTuple

from engine.kernel import TextUnread
from rules_text.errors import InputError
from scenario_dsl.loading import Line, Scenario
from scenario_dsl.syntax import TEXT_IGNORED, MoreNeeded, key, quote
from scenario_dsl.table import Table, UnreadSentence


class WayOn(NamedTuple):
    title: str
    #: What to do, in words that lead up to `line`.
    how: str
    line: str


class UnreadStop(MoreNeeded):
    """Becomes an `UnreadError` where the scenario is known."""

    def __init__(self, at: Line, stop: TextUnread, table: Table) -> None:
        super().__init__(at, str(stop))
        self.at, self.card = at, stop.card.name
        self.unread = UnreadSentence.of(stop.unread)
        lines = table.by_hand_class(table)
        self.rewording = lines.rewording(stop.card, stop.unread.paragraph, stop.unread.mode)


class UnreadError(InputError):
    """The ruling may depend on a sentence of a card that could not be read."""

    card: str
    unread: UnreadSentence
    ways: list[WayOn]

    def as_json(self) -> dict[str, object]:
        ways = [way._asdict() for way in self.ways]
        unread = {"card": self.card, **vars(self.unread), "ways": ways}
        return {**super().as_json(), "unread": unread}


def unread_error(scenario: Scenario, stop: UnreadStop) -> UnreadError:
    unread, ways = stop.unread, _ways(stop)
    where = f"at line {stop.at.line} ({stop.at.text})" if stop.at.text else "on this board"
    message = (
        f"No verdict: “{stop.card}” could matter {where}, and a sentence of it is unread: "
        f"“{unread.text}” {_where_reading_stopped(unread)}{unread.why}"
    )
    line, column = _place_of_word(scenario, stop) or (stop.line, stop.column)
    error = UnreadError(
        message,
        file=scenario.file,
        line=line,
        column=column,
        source_line=scenario.source.lines[line - 1],
        suggestion="\n".join(f"{way.title}: {way.how}: {way.line}" for way in ways),
    )
    error.card, error.unread, error.ways = stop.card, unread, ways
    return error


def _where_reading_stopped(unread: UnreadSentence) -> str:
    word = unread.text[unread.start : unread.end]
    if word == unread.text:
        return ""
    return f"Reading stopped at “{word}”. " if word else "Reading stopped at its end. "


def _place_of_word(scenario: Scenario, stop: UnreadStop) -> tuple[int, int] | None:
    """The line and column at which reading stopped, if the card is written in this text."""
    card, unread = scenario._cards.get(key(stop.card)), stop.unread
    if card is None or card.source.file != scenario.file or key(stop.card) in scenario._taken:
        return None
    for paragraph in (statement.words[-1] for statement in card.statements):
        if paragraph.value == unread.paragraph:
            start = paragraph.value.find(unread.text)
            return paragraph.line, paragraph.column + (start + unread.start if start >= 0 else 0)
    return None


def _ways(stop: UnreadStop) -> list[WayOn]:
    name = quote(stop.card)
    return [
        WayOn("Reword it", "in place of its `printed:` line, write", stop.rewording),
        WayOn("It does not matter here", "on the board, write", f"{name} ({TEXT_IGNORED})"),
        WayOn(
            "Do what it says by hand",
            "ignore it like that, and where it would happen in the script, add",
            f"by hand for {name}: …",
        ),
    ]
