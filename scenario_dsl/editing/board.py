"""The builder's whole board: its sides, the turn, and adding a player."""

from collections.abc import Iterable, Mapping

from scenario_dsl.editing.document import Document
from scenario_dsl.editing.edits import Edit, Edited
from scenario_dsl.editing.sheet import Control, Group, Kind, Sheet
from scenario_dsl.syntax.words import key
from scenario_dsl.table.references import name_of

_EXAMPLE_PLAYERS = ("Ana", "Ben", "Cleo", "Dee")


class Turn:
    """The `turn` line, or what is assumed without one."""

    def __init__(self, document: Document, assumed_step: str) -> None:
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


def board_sheet(
    document: Document, sides: Iterable[Group], controls: Iterable[Control], most_players: int
) -> Sheet:
    board = Group("board", "board", "Board", controls=list(controls), groups=list(sides))
    free = [name for name in _EXAMPLE_PLAYERS if key(name) not in document.players]
    if free and len(document.seats) < most_players:
        edit = document.on_the_table(f"player {free[0]}")
        board.controls.append(
            Control("board.add", "Add a player", "button", lambda _: document.edited(edit))
        )
    return Sheet(document.text, board, document.script_groups())
