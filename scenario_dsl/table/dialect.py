"""What a game gives the frame: its grammar, and a table on which its scenarios are played."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Protocol

from lark import Token

from engine.kernel import Decider, Event, Note, RuleQuestion, Step, Trace
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.parser import Parser
from scenario_dsl.table.view import BoardView

#: Each game's package, which is loaded only when a scenario asks for it.
GAMES = {
    game: f"scenario_dsl.games.{game}" for game in ("kravestorm", "wonders", "redfaction", "fab")
}
GRAMMAR = Path(__file__).parent / "grammar.lark"


class Cards(Protocol):
    def find(self, name: str) -> Any:
        """The definition with this `key` of name, if there is one."""

    def names(self) -> list[str]: ...


@dataclass
class BoardText:
    """All that a scenario says of its board, still as statements."""

    place: Token
    cards: Cards
    seats: list[tuple[Token, list[nodes.BoardLine]]] = field(default_factory=list)
    #: The lines that belong to no player.
    shared: list[nodes.TableLine] = field(default_factory=list)
    turn: nodes.Turn | None = None
    #: The key of every quoted name in the scenario, its script included.
    quoted: dict[str, None] = field(default_factory=dict)


class Finding(NamedTuple):
    holds: bool
    #: What is so, in words that can follow "but".
    actual: str
    #: If it does not hold, the last steps that touched what it is about.
    steps: tuple[Step, ...] = ()


class Rank(IntEnum):
    ENDS_GAME = 0
    WORTH_SAYING = 1
    #: Said after the rest, if there is room.
    ASIDE = 2
    #: Worth saying only if it is all that there is to say, or if it tells outcomes apart.
    MINOR = 3


class Clause(NamedTuple):
    """Part of a verdict."""

    rank: Rank
    text: str
    #: For each thing that it is about: what to say of an outcome that leaves that thing alone.
    otherwise: Mapping[Hashable, str] = {}


class Offer(NamedTuple):
    """Something that a player might do now."""

    player: str
    #: The action as a line of script, and in a few words for a button.
    line: str
    label: str
    #: Why it is illegal, as a sentence with its rules; None if it is legal.
    refusal: str | None
    rules: tuple[str, ...]


class Table(Protocol):
    """One run of a scenario."""

    trace: Trace

    def settle(self) -> None:
        """Report and mend the starting board."""

    def take(self, action: nodes.ActionNode) -> bool:
        """Carry out an action, or refuse it and return False."""

    def response(self, action: nodes.ActionNode) -> Any:
        """An action as the answer to a `Priority` decision. It has an `attempt()`."""

    def fits(self, response: nodes.Response) -> bool:
        """Whether a response is meant for the window that is open."""

    def find(self, ref: nodes.Ref, among: Sequence[Any]) -> list[Any]:
        """What a reference means: those of `among` that it names, or else what it names."""

    def refer(self, thing: Any, among: Sequence[Any]) -> str:
        """The words that `find` turns back into `thing`."""

    def declare(self, player: str, rider: Any) -> list[Note]:
        """Take the rider of a choice, or say why not."""

    def unasked(self, line: nodes.Response | nodes.Choice) -> tuple[Note | None, list[Note]]:
        """The attempt, if it has words of its own, and why nothing called for this line."""

    def judge(self, fact: nodes.Fact) -> Finding: ...

    def board_key(self) -> Hashable: ...

    def state_key(self) -> Hashable: ...

    def view(self) -> BoardView: ...

    def offers(self, player: str | None = None) -> list[Offer]:
        """What a player might do, legal or not; with no player named, what anyone might."""

    def response_lead(self) -> str:
        """How a response that is meant for the open window starts, up to its player."""

    def facts_since(self, start: Any) -> list[str]:
        """What differs from another table, each as it would follow `expect`."""

    def active_player(self) -> str: ...

    def winner(self) -> str | None: ...

    def changes(self, start: Any) -> list[Clause]:
        """What differs from another table."""


class Assumed(str):
    """A sentence on what the board left out, which can decide a result."""

    #: It does so when the trace holds one of these events, or names one of these cards.
    signs: tuple[Event | str, ...]

    def __new__(cls, sentence: str, *signs: Event | str) -> "Assumed":
        assumed = super().__new__(cls, sentence)
        assumed.signs = signs
        return assumed


class Setup(Protocol):
    """A scenario's board, checked and ready to be laid out any number of times."""

    #: What was left out and had to be assumed, as sentences. Some are `Assumed`.
    assumed: list[str]
    #: Every name and label that a reference may use, by `key`.
    names: dict[str, str]

    def lay_out(self, decider: Decider, trace: Trace) -> Table: ...


class Printing(NamedTuple):
    colour: str | None
    cost: str | None
    power: str | None
    defense: str | None


class SetCard(NamedTuple):
    """A card that comes with a game, as plain data for its page and for search."""

    id: str
    name: str
    #: Its classes and talents, or "Generic".
    classes: tuple[str, ...]
    #: Its types and subtypes.
    types: tuple[str, ...]
    keywords: tuple[str, ...]
    printings: tuple[Printing, ...]
    #: Whether the engine can play it.
    built: bool


@dataclass(frozen=True)
class Dialect:
    """A game's part of the language. Its package holds one, as `DIALECT`."""

    parser: Parser
    #: A card's definition, from its name, its properties and its ability lines.
    define: Callable[[Token, Any, Sequence[Any]], Any]
    set_up: Callable[[BoardText], Setup]
    #: The scenario that the board form starts from.
    blank: str
    rule_questions: Iterable[RuleQuestion] = ()
    #: The rules that say what to do once an illegal action has been taken.
    remedy: tuple[str, ...] = ()
    #: The order of a player's zones in counting the copies of a card, if not that of their lines.
    zone_order: Sequence[str] = ()
    #: The cards that come with the game, by id.
    set_cards: Callable[[], dict[str, SetCard]] = dict
    #: Why the game has no `deck` module, with which to check a deck list.
    no_deck_rules: str = ""

    @cached_property
    def questions(self) -> Mapping[str, Sequence[str]]:
        """Each rule question's readings, the default first."""
        return {question.id: question.readings for question in self.rule_questions}


@cache
def dialect(game: str) -> Dialect:
    found: Dialect = import_module(GAMES[game]).DIALECT
    return found


def game_module(game: str, name: str) -> ModuleType:
    """A part of a game that running a scenario does not load, such as its board form."""
    return import_module(f"{GAMES[game]}.{name}")
