"""`rulesite export --rulings`."""

from pathlib import Path

from rules_text.errors import InputError, remedy
from rules_text.store.rulebooks import Rulebooks, check_game
from rulesite.commands._log_reports import finish
from rulesite.event.log import exports
from rulesite.event.log.log import Log
from rulesite.event.log.model import Contents
from scenario_dsl.running.ruling_words import counted


def export_rulings(game: str | None, folder: Path, data: Path, as_json: bool) -> None:
    if game is not None:
        check_game(game, Rulebooks(data).games())
    whole = Log(data).what_can_be_read()
    rulings = [ruling for ruling in whole.rulings if game in (None, ruling.game)]
    settings = [setting for setting in whole.settings if game in (None, setting.game)]
    try:
        written = exports.write(Contents(rulings, settings), folder)
    except OSError as error:
        message = f"Cannot write here: {error.strerror}."
        raise InputError(message, file=str(folder), suggestion=remedy(error.errno)) from error
    withdrawn = sum(ruling.current.withdrawn for ruling in rulings)
    kinds = [setting.kind for setting in settings if setting.value]
    report = {
        "rulings": len(rulings),
        "withdrawn": withdrawn,
        "cards": kinds.count("cards"),
        "readings": kinds.count("readings"),
        "files": list(map(str, written.files)),
        "left_alone": list(map(str, written.left_alone)),
        "lost": whole.lost,
    }
    aside = f" ({withdrawn} withdrawn)" if withdrawn else ""
    event = (
        f"{counted(kinds.count('cards'), 'card')} and {counted(kinds.count('readings'), 'reading')}"
    )
    verb = "Rescued only" if whole.lost else "Saved"
    lines = [f"{verb} {counted(len(rulings), 'ruling')}{aside}, {event} in {folder}."]
    if not written.files:
        lines = ["Nothing could be rescued." if whole.lost else "The log has no rulings to export."]
    lines += [
        f"Left {path} as it is: it has something that the log lacks. Load it to take that in."
        for path in written.left_alone
    ]
    finish(report if as_json else lines, whole.lost)
