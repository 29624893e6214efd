"""Tells reminder text, which only restates the rules or the card, from any other brackets."""

from scenario_dsl.games.kravestorm.printed.reminders.checking import check as check
