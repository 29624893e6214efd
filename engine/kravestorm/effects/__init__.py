"""What each instruction of card text does. Importing a module puts it behind `Game.perform`."""

from engine.kravestorm.effects import cards, flow, health, lasting, placing, responses, rolls  # noqa: F401
from engine.kravestorm.effects import subjects as subjects
from engine.kravestorm.effects.dispatch import performs as performs
from engine.kravestorm.effects.lasting import described as described
from engine.kravestorm.effects.lasting import span as span
from engine.kravestorm.effects.lasting import swept as swept
