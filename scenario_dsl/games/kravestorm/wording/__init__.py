"""From the trees of card text back to ability lines: a card's reading.

Importing a module puts its trees behind `words`.
"""

from scenario_dsl.games.kravestorm.wording import abilities, lasting, phrases  # noqa: F401
from scenario_dsl.games.kravestorm.wording.abilities import lines as lines
from scenario_dsl.games.kravestorm.wording.dispatch import words as words
