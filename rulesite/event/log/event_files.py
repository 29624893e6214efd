"""A game's card pool and readings as a JSON file. docs/rulings-log.md gives the format."""

import json
import re
from collections.abc import Sequence
from typing import Any

from rules_text.books.questions import rule_questions
from rules_text.errors import InputError
from rulesite.event.log.files import check_format
from rulesite.event.log.model import KINDS, Contents, Kind, Setting
from scenario_dsl import editing
from scenario_dsl.library import has_engine
from scenario_dsl.syntax.words import key

FORMAT = 1
NAME = re.compile(r".+-event(\.\d+)?\.json", re.IGNORECASE)


def file_name(game: str) -> str:
    return f"{game}-event.json"


def dump(game: str, settings: Sequence[Setting]) -> str:
    kinds = {
        kind: {s.name: {"now": s.value, "earlier": s.earlier} for s in settings if s.kind == kind}
        for kind in KINDS
    }
    return (
        json.dumps({"format": FORMAT, "game": game, **kinds}, indent=1, ensure_ascii=False) + "\n"
    )


def parse(text: str) -> Contents:
    """A card or reading that cannot be used is named in `lost`, and costs no other."""
    try:
        stored = json.loads(text)
        check_format(stored["format"], FORMAT)
        if not has_engine(game := stored["game"]):
            raise ValueError
        settings = [_setting(kind, game, *each) for kind in KINDS for each in stored[kind].items()]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        message = "This file of an event’s cards and readings is damaged."
        raise InputError(message, suggestion="Export it again.") from None
    contents = Contents()
    for setting in settings:
        if fault := _fault(setting):
            contents.lost.append(fault)
        else:
            contents.settings.append(setting)
    return contents


def _setting(kind: Kind, game: str, name: str, stored: dict[str, Any]) -> Setting:
    setting = Setting(kind, game, name, stored["now"], tuple(stored.get("earlier", ())))
    "".join((name, *setting.history)).encode()  # Raises for what could not be stored.
    return setting


def _fault(setting: Setting) -> str:
    if not setting.value:
        return ""
    if setting.kind == "cards":
        defined = list(map(key, editing.cards_in(setting.game, setting.value)))
        return "" if defined == [key(setting.name)] else f"“{setting.name}” has no `card` line."
    question = rule_questions(setting.game).get(setting.name)
    if question and setting.value in question.readings:
        return ""
    return f"This Rulesite has no reading “{setting.name} = {setting.value}”."
