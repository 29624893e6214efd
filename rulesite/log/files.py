"""A ruling as a scenario file: the scenario, for `rulesite check`, and then the log's record.

The language tidies text and has no words for a judge or a version, so the record is JSON in
comments. docs/rulings-log.md gives the format.
"""

import json
import re
import unicodedata
from dataclasses import asdict, replace
from datetime import datetime
from hashlib import sha256
from textwrap import indent
from typing import Any

from rules_text.errors import InputError
from rulesite.log._model import UID, Ruling, Version
from rulesite.log.recording import result_of
from scenario_dsl.drafts.document import Document
from scenario_dsl.shipped import has_engine
from scenario_dsl.syntax.typesetting import wording
from scenario_dsl.syntax.words import Statement, quote, statements, tidy

#: `rulesite check` passes over the second, since a withdrawn ruling need not hold.
SUFFIXES = (".scenario", ".withdrawn")
_FORMAT = 1
_HEADING = "# The log's record of this ruling, for `rulesite load`."
_RECORD = "#: "
_CONTROL_CODE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FREE_TEXT = ("question", "ruling", "tags")


def file_name(ruling: Ruling) -> str:
    """Safe on any system, and the same after an amendment."""
    question = unicodedata.normalize("NFKD", ruling.versions[0].question).lower()
    words = re.findall("[a-z0-9]+", question.encode("ascii", "ignore").decode())
    mark = sha256(ruling.uid.encode()).hexdigest()[:10]
    stem = "-".join(filter(None, (ruling.game, "-".join(words)[:50].strip("-"), mark)))
    return stem + SUFFIXES[ruling.current.withdrawn]


def dump(ruling: Ruling) -> str:
    versions = [asdict(version) for version in ruling.versions]
    record = {"format": _FORMAT, "game": ruling.game, "uid": ruling.uid, "versions": versions}
    lines = "".join(f"{_RECORD}{line}\n" for line in json.dumps(record, indent=1).splitlines())
    return f"{_worded(ruling.game, ruling.current)}\n{_HEADING}\n{lines}"


def parse(text: str) -> Ruling:
    """If the scenario was edited in the file, the edit is the ruling's latest version."""
    body, heading, rest = tidy(text).rpartition(_HEADING + "\n")
    if not heading:
        advice = "Only files from `rulesite export --rulings`, or from the site, can be loaded."
        raise InputError("This file has no record of a ruling.", suggestion=advice)
    lines = [line.strip() for line in rest.split("\n")]
    ruling = _ruling("".join(line[len(_RECORD) :] for line in lines if line.startswith(_RECORD)))
    body = "\n".join([body, *(line for line in lines if not line.startswith(_RECORD))])
    if _words(body) == _words(_worded(ruling.game, ruling.current)):
        return ruling
    return replace(ruling, versions=(*ruling.versions, _edited(ruling, body.rstrip() + "\n")))


def _worded(game: str, version: Version) -> str:
    """The scenario with the ruling's question, answer and tags in place of its own."""
    document = Document(game, version.scenario)
    old = [s for keyword in _FREE_TEXT for s in _free_text(document, keyword)]
    lines = [f"question {_quoted(version.question)}", f"ruling {_quoted(version.answer)}"]
    if version.tags:
        lines.append(f"tags {', '.join(map(_quoted, version.tags))}")
    headings = _free_text(document, "scenario")
    above = next((s.last_line for s in headings or document.statements), 0)
    new = document.inserting(above, "\n".join(lines), deeper=len(headings))
    return _CONTROL_CODE.sub(" ", document.edited(new, *map(document.deleting, old)))


def _free_text(document: Document, keyword: str) -> list[Statement]:
    """A player may have a keyword for a name, but is then not followed by a quotation."""
    return [s for s in document.statements if s.starts_with(keyword, "quoted")]


def _quoted(text: str) -> str:
    text = tidy(text)
    return f'"""\n{indent(quote(text)[1:-1], "  ")}\n"""' if "\n" in text else quote(text)


def _words(text: str) -> list[list[tuple[str, str]]]:
    return [wording(each) for each in statements(text)]


def _edited(ruling: Ruling, text: str) -> Version:
    scenario, last = result_of(ruling.game, text).scenario, ruling.current
    return replace(
        last,
        question=scenario.question or last.question,
        answer=scenario.ruling or last.answer,
        tags=scenario.tags,
        scenario=text,
        note="Edited in an exported file.",
    )


def _ruling(text: str) -> Ruling:
    try:
        record = json.loads(text)
        if record["format"] > _FORMAT:
            message = f"This ruling is in format {record['format']}, from a newer Rulesite."
            raise InputError(message, suggestion="Upgrade Rulesite to load it.")
        versions = tuple(map(_version, record["versions"]))
        if not (versions and UID.fullmatch(record["uid"]) and has_engine(record["game"])):
            raise ValueError
        return Ruling(record["game"], record["uid"], versions)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        advice = "Export it again, and leave the lines that start with #: as they are."
        raise InputError(
            "The record at the end of this file is damaged.", suggestion=advice
        ) from None


def _version(fields: dict[str, Any]) -> Version:
    others = {"tags": list, "wording": dict, "withdrawn": bool}
    if not all(isinstance(value, others.get(name, str)) for name, value in fields.items()):
        raise TypeError
    version = replace(Version(**fields), tags=tuple(fields["tags"]))
    # Each of these raises for a value that could not be stored or shown.
    datetime.fromisoformat(version.saved)
    "".join((*version.tags, *(v for v in fields.values() if isinstance(v, str)))).encode()
    return version
