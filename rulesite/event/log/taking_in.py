"""Taking an export or a backup into a log. Doing it again changes nothing."""

from dataclasses import dataclass, field, replace
from sqlite3 import Connection
from typing import NamedTuple

from rulesite.event.log import rows
from rulesite.event.log import settings as _settings
from rulesite.event.log.merging import Conflict, joined
from rulesite.event.log.model import Contents, Ruling, Setting
from rulesite.event.log.rulings import insert, next_number, select, store_versions


class Refusal(NamedTuple):
    """Something that the log has otherwise. The log keeps its own."""

    about: Ruling | Setting
    message: str
    conflicts: list[Conflict]


@dataclass
class Report:
    added: int = 0
    updated: int = 0
    known: int = 0
    #: Each as it now is, with the number that it came with in `former`.
    renumbered: list[Ruling] = field(default_factory=list)
    #: The cards and readings that were added or changed.
    settings: list[Setting] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)


def take_in(connection: Connection, contents: Contents) -> Report:
    report = Report()
    # Those that can keep their numbers go first, so that one clash does not shift all the rest.
    rulings = sorted(contents.rulings, key=lambda r: (not r.id, r.id, r.versions[0].saved))
    homeless = [ruling for ruling in rulings if not _placed(connection, ruling, report)]
    for ruling in homeless:
        moved = replace(ruling, id=next_number(connection), former=ruling.id or ruling.former)
        added = report.added
        _placed(connection, moved, report)
        if ruling.id and report.added > added:
            report.renumbered.append(moved)
    for setting in contents.settings:
        _take_setting(connection, setting, report)
    for text in contents.links:
        rows.insert_link(connection, text)
    return report


def _placed(connection: Connection, incoming: Ruling, report: Report) -> bool:
    """False if it is new to the log, and needs another number."""
    for ours in select(connection, "uid = ?", incoming.uid):
        _join(connection, ours, incoming, report)
        return True
    taken = connection.execute("SELECT 1 FROM rulings WHERE id = ?", (incoming.id,)).fetchone()
    if taken or not incoming.id:
        return False
    insert(connection, incoming)
    report.added += 1
    return True


def _join(connection: Connection, ours: Ruling, incoming: Ruling, report: Report) -> None:
    versions, conflicts = joined(ours.versions, incoming.versions)
    if ours.game != incoming.game:
        conflicts = [Conflict("game", ours.game, incoming.game)]
    if conflicts:
        message = f"This ruling and the log’s ruling {ours.id} were amended separately."
        report.refused.append(Refusal(incoming, message, conflicts))
    elif [each.mark for each in versions] == [each.mark for each in ours.versions]:
        report.known += 1
    else:
        store_versions(connection, ours, versions)
        report.updated += 1


def _take_setting(connection: Connection, incoming: Setting, report: Report) -> None:
    ours = _settings.find(connection, incoming.kind, incoming.game, incoming.name)
    if ours is None or (incoming.follows(ours) and incoming != ours):
        _settings.store(connection, incoming)
        if incoming.value != (ours.value if ours else ""):
            report.settings.append(incoming)
    elif not ours.follows(incoming) and not _settings.alike(ours.value, incoming.value):
        what = "definition" if incoming.kind == "cards" else "reading"
        message = f"The log has another {what} of “{incoming.name}”."
        conflict = Conflict(what, ours.value or "none", incoming.value or "none")
        report.refused.append(Refusal(incoming, message, [conflict]))
