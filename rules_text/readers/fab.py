"""Flesh and Blood has two documents: its rules, and a set's release notes."""

from rules_text.readers import fab_notes, fab_rules
from rules_text.readers.lines import Line
from rules_text.readers.reading import Reading


def recognises(lines: list[Line]) -> bool:
    return fab_rules.recognises(lines) or fab_notes.recognises(lines)


def read(lines: list[Line]) -> Reading:
    return fab_rules.read(lines) if fab_rules.recognises(lines) else fab_notes.read(lines)
