"""Checks a card, whoever has read it, and settles what its words refer to."""

from engine.fab.vocabulary.validation.cards import validated as validated
