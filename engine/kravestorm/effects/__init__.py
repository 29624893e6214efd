"""What each instruction of card text does. Importing a module puts it behind `Game.perform`."""

from engine.kravestorm.effects import (  # noqa: F401
    cards,
    control,
    delayed,
    deploying,
    each,
    flow,
    health,
    lasting,
    pending,
    placing,
    rolls,
    together,
)
from engine.kravestorm.effects import subjects as subjects
from engine.kravestorm.effects.dispatch import performs as performs
from engine.kravestorm.effects.modifier_words import duration_of as duration_of
from engine.kravestorm.effects.modifier_words import in_words as in_words
from engine.kravestorm.effects.modifier_words import subject_of as subject_of
