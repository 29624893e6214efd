"""From the trees of card text back to ability lines: a card's reading."""

from scenario_dsl.games.kravestorm.wording.dispatch import words as words
