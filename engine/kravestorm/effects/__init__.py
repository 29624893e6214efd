"""What each instruction of card text does. Importing a module puts it behind `Game.perform`."""

from engine.kravestorm.effects import cards, flow, health, lasting, placing, responses, rolls  # noqa: F401
