"""What a row of a spreadsheet is as a Kravestorm card."""

from scenario_dsl.games.kravestorm.listed.cards import LAYOUT as LAYOUT
