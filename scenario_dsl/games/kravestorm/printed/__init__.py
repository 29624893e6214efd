"""Reads the text of Kravestorm cards as it is printed."""

from scenario_dsl.games.kravestorm.printed.reading import read as read
