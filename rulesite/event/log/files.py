"""The exported files. docs/interfaces.md gives their formats.

A ruling is a scenario, for `rulesite check`, and then the log's record. The language tidies text
and has no words for a judge or a version, so the record is JSON in comments. A game's card pool
and readings are one JSON file.
"""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime
from hashlib import sha256
from textwrap import indent
from typing import Any

from rules_text.books import rule_questions
from rules_text.errors import InputError
from rulesite.event.log import model
from rulesite.event.log.model import KINDS, Contents, Ruling, Setting, SettingKind, Version
from rulesite.event.log.runs import verdict_of, with_result, without_own_answer
from scenario_dsl import editing, loads
from scenario_dsl.editing import Draft
from scenario_dsl.library import has_engine
from scenario_dsl.syntax import Statement, key, quote, statements, tidy

#: `rulesite check` passes over the second, since a withdrawn ruling need not hold.
SUFFIXES = (".scenario", ".withdrawn")
FORMAT = 2
EVENT_FORMAT = 1
EVENT_FILE = re.compile(r".+-event(\.\d+)?\.json", re.IGNORECASE)
_HEADING = "# The log's record of this ruling, for `rulesite load`."
_RECORD = "#: "
_CAVEAT = "# Caveat: "
_CONTROL_CODE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FREE_TEXT = ("question", "ruling", "tags")


def file_name(ruling: Ruling) -> str:
    """Safe on any system, and the same after an amendment."""
    question = unicodedata.normalize("NFKD", ruling.versions[0].question).lower()
    words = re.findall("[a-z0-9]+", question.encode("ascii", "ignore").decode())
    digest = sha256(ruling.uid.encode()).hexdigest()[:10]
    stem = "-".join(filter(None, (ruling.game, "-".join(words)[:50].strip("-"), digest)))
    return stem + (".withdrawn" if ruling.current.withdrawn else ".scenario")


def dump(ruling: Ruling) -> str:
    versions = [asdict(version) for version in ruling.versions]
    names = {"game": ruling.game, "uid": ruling.uid, "number": ruling.id, "former": ruling.former}
    record = json.dumps({"format": FORMAT, **names, "versions": versions}, indent=1)
    lines = [_HEADING, *_caveats(ruling.current), *(_RECORD + line for line in record.splitlines())]
    return "\n".join([_worded(ruling.game, ruling.current), *lines, ""])


def _caveats(version: Version) -> list[str]:
    """For whoever reads the file. The record has them too."""
    said = (_CONTROL_CODE.sub(" ", tidy(each)) for each in (version.damage, *version.caveats))
    return [_CAVEAT + " ".join(each.split()) for each in said if each.strip()]


def parse(text: str) -> Ruling:
    """If the scenario was edited in the file, the edit is the ruling's latest version."""
    body, heading, rest = tidy(text).rpartition(_HEADING + "\n")
    if not heading:
        advice = "Only files from `rulesite export --rulings`, or from the site, can be loaded."
        raise InputError("This file has no record of a ruling.", suggestion=advice)
    lines = [line.strip() for line in rest.split("\n")]
    ruling = _ruling("".join(line[len(_RECORD) :] for line in lines if line.startswith(_RECORD)))
    ours = (_RECORD, *_caveats(ruling.current))
    body = "\n".join([body, *(line for line in lines if not line.startswith(ours))])
    if _says_the_same(body, _worded(ruling.game, ruling.current)):
        return ruling
    return replace(ruling, versions=(*ruling.versions, _edited(ruling, body.rstrip() + "\n")))


def _worded(game: str, version: Version) -> str:
    """The scenario with the ruling's question, answer and tags in place of its own."""
    try:
        draft = Draft(game, version.scenario)
    except InputError:  # It was garbled in a damaged log. The record keeps what is left.
        draft = Draft(game, f"game {game}")
    old = [s for keyword in _FREE_TEXT for s in _free_text(draft, keyword)]
    lines = [f"question {_quoted(version.question)}", f"ruling {_quoted(version.answer)}"]
    if version.tags:
        lines.append(f"tags {', '.join(map(_quoted, version.tags))}")
    headings = _free_text(draft, "scenario")
    above = next((s.last_line for s in headings or draft.statements), 0)
    new = draft.inserting(above, "\n".join(lines), deeper=len(headings))
    return _CONTROL_CODE.sub(" ", draft.edited(new, *map(draft.deleting, old)))


def _free_text(draft: Draft, keyword: str) -> list[Statement]:
    """A player may have a keyword for a name, but is then not followed by a quotation."""
    return [s for s in draft.statements if s.starts_with(keyword, "quoted")]


def _quoted(text: str) -> str:
    text = tidy(text)
    return f'"""\n{indent(quote(text)[1:-1], "  ")}\n"""' if "\n" in text else quote(text)


def _says_the_same(one: str, other: str) -> bool:
    """In its statements and its comments. Layout, which `rulesite fmt` changes, does not count."""
    first, second = (
        ([line.wording for line in statements(text)], _comments(text)) for text in (one, other)
    )
    return first == second


def _comments(text: str) -> list[str]:
    return [word for comment in re.findall("#(.*)", text) for word in re.findall(r"\w+", comment)]


def _edited(ruling: Ruling, text: str) -> Version:
    recorded, result = with_result(ruling.game, text)
    scenario, last = result.scenario, ruling.current
    question, answer, tags = _free_text_of(ruling.game, last)
    edited = replace(
        last,
        question=last.question if scenario.question in (None, question) else str(scenario.question),
        answer=last.answer if scenario.ruling in (None, answer) else str(scenario.ruling),
        tags=last.tags if scenario.tags == tags else scenario.tags,
        note="Edited in an exported file.",
    )
    if _says_the_same(text, _worded(ruling.game, edited)):
        return edited
    recorded = without_own_answer(ruling.game, recorded)  # That is the version's answer.
    verdict, caveats = verdict_of(result), tuple(result.caveats)
    return replace(edited, scenario=recorded, verdict=verdict, caveats=caveats, confirmed=False)


def _free_text_of(game: str, version: Version) -> tuple[str | None, str | None, tuple[str, ...]]:
    """As the language reads it back, which tidies it: that alone is no edit."""
    [scenario] = loads(_worded(game, replace(version, scenario=editing.blank(game))))
    return scenario.question, scenario.ruling, scenario.tags


def _ruling(text: str) -> Ruling:
    try:
        record = json.loads(text)
        _check_format(record["format"], FORMAT)
        versions = tuple(map(_version, record["versions"]))
        if not (versions and model.UID.fullmatch(record["uid"]) and has_engine(record["game"])):
            raise ValueError
        numbers = [record.get(name, 0) for name in ("number", "former")]  # Format 1 has none.
        if not all(
            type(number) is int and 0 <= number < model.MAX_NUMBER // 2 for number in numbers
        ):
            raise ValueError
        return Ruling(record["game"], record["uid"], versions, *numbers)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        advice = "Export it again, and leave the lines that start with #: as they are."
        message = "The record at the end of this file is damaged."
        raise InputError(message, suggestion=advice) from None


def _check_format(found: int, known: int) -> None:
    if found > known:
        message = f"This file is in format {found}, from a newer Rulesite."
        raise InputError(message, suggestion="Upgrade Rulesite to load it.")


def _version(fields: dict[str, Any]) -> Version:
    others = {"tags": list, "wording": dict, "caveats": list, "withdrawn": bool, "confirmed": bool}
    if not all(isinstance(value, others.get(name, str)) for name, value in fields.items()):
        raise TypeError
    version = Version(**fields)
    version = replace(version, tags=tuple(version.tags), caveats=tuple(version.caveats))
    # Each of these raises for a value that could not be stored or shown.
    datetime.fromisoformat(version.saved)
    texts = (value for value in fields.values() if isinstance(value, str))
    "".join((*version.tags, *version.caveats, *version.wording, *texts)).encode()
    return version


def event_file_name(game: str) -> str:
    return f"{game}-event.json"


def dump_event(game: str, settings: Sequence[Setting]) -> str:
    record: dict[str, object] = {"format": EVENT_FORMAT, "game": game}
    for kind in KINDS:
        own = (each for each in settings if each.kind == kind)
        record[kind] = {each.name: {"now": each.value, "earlier": each.earlier} for each in own}
    return json.dumps(record, indent=1, ensure_ascii=False) + "\n"


def parse_event(text: str) -> Contents:
    """A card or reading that cannot be used is named in `lost`, and costs no other."""
    try:
        stored = json.loads(text)
        _check_format(stored["format"], EVENT_FORMAT)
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


def _setting(kind: SettingKind, game: str, name: str, stored: dict[str, Any]) -> Setting:
    setting = Setting(kind, game, name, stored["now"], tuple(stored.get("earlier", ())))
    "".join((name, *setting.history)).encode()  # Raises for what could not be stored.
    return setting


def _fault(setting: Setting) -> str:
    if not setting.value:
        return ""
    if setting.kind == "cards":
        defined = list(map(key, editing.cards_in(setting.value)))
        return "" if defined == [key(setting.name)] else f"“{setting.name}” has no `card` line."
    question = rule_questions(setting.game).get(setting.name)
    if question and setting.value in question.readings:
        return ""
    return f"This Rulesite has no reading “{setting.name} = {setting.value}”."
