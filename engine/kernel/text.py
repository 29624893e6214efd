"""The few shapes that card text has in every game. Each game carries them out in its own way."""

from typing import Any

from engine.kernel.records import record


class Instruction:
    pass


@record
class Steps(Instruction):
    parts: tuple[Instruction, ...]


@record
class May(Instruction):
    then: Instruction


@record
class If(Instruction):
    #: One of the game's own conditions.
    condition: Any
    then: Instruction
    otherwise: Instruction | None = None


@record
class Comparison:
    """Of two of the game's own amounts."""

    left: Any
    relation: str
    right: Any
