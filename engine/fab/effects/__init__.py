"""What each instruction does. Importing this folder is what makes `Game.perform` work."""

from engine.fab.effects import cards, flow, lasting, numbers, objects  # noqa: F401
from engine.fab.effects import together as together
