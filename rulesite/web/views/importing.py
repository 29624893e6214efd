"""The head judge's page that does what `rulesite import` does."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from rules_text.books.plain import shipped_games
from rules_text.editions.doubts import is_same_book
from rules_text.errors import InputError, NeedsDetailError
from rules_text.importing import (
    DoubtError,
    ReadFile,
    Report,
    check_game_id,
    id_from,
    read_file,
    store_files,
    unknown_book,
)
from rules_text.model.passages import Edition, Layer
from rules_text.readers.imprint import game_named
from rules_text.readers.sources import MAX_MEGABYTES, MAX_PDF_MEGABYTES
from rules_text.store.removing import holdings, known_games
from rulesite.editions.imports import import_lines
from rulesite.editions.removals import name_of
from rulesite.event.keys import Role
from rulesite.web.serving import uploads
from rulesite.web.serving.roles import requires
from rulesite.web.serving.site import site_of

blueprint = Blueprint("importing", __name__)

MAX_UPLOAD_BYTES = MAX_PDF_MEGABYTES * 1_000_000 + 50_000  # With room for the other fields.

_NEW_GAME = "+"  # The list's choice for one, which no id can be.
_ONE_AT_A_TIME = Lock()  # Reading a large book takes much memory.


class _DuplicateError(InputError):
    def __init__(self, game: str, *, can_stand_apart: bool = True) -> None:
        name = _games()[game]
        super().__init__(
            f"This looks like a rulebook of {name}, which is here already."
            if can_stand_apart
            else f'{name} is here already, with the id "{game}". Another game needs its own.'
        )
        self.game, self.can_stand_apart = game, can_stand_apart


@blueprint.route("/keys/import", methods=["GET", "POST"])
@requires(Role.HEAD_JUDGE, max_bytes=MAX_UPLOAD_BYTES)
def page() -> ResponseReturnValue:
    uploads.clear_old()
    if request.method != "POST":
        return _page({"game": request.args.get("game", "")})
    typed = request.form.to_dict()
    upload = request.files.get("file")
    if upload and upload.filename:
        typed |= {"kept": uploads.keep(upload).name, "name": upload.filename, "answer": ""}
    try:
        report = _import(typed)
    except _DuplicateError as error:
        return _page(typed, duplicate=error), 409
    except DoubtError as error:
        return _page(typed, doubt=error), 409
    except InputError as error:
        return _page(typed, error=error), 400
    return _page({}, report=report, lines=list(import_lines(report)))


def _page(typed: dict[str, str], **shown: object) -> str:
    limits = {"text_mb": MAX_MEGABYTES, "pdf_mb": MAX_PDF_MEGABYTES}
    return render_template(
        "import.html", typed=typed, games=_games(), NEW_GAME=_NEW_GAME, **limits, **shown
    )


def _games() -> dict[str, str]:
    """The name of each game that ships, or has an edition that is not removed."""
    data = site_of().data_dir
    return {
        game: name_of(data, game)
        for game in known_games(data)
        if game in shipped_games() or any(held.editions for held in holdings(data, game))
    }


def _import(typed: dict[str, str]) -> Report:
    """`answer` is the button of a question: "yes" to a doubt, "apart" to a duplicate."""

    def field(name: str) -> str | None:
        return typed.get(name, "").strip() or None

    file = uploads.kept(typed.get("kept", ""))
    if file is None:
        was_kept = typed.pop("kept", "")
        raise InputError(f"Choose the rulebook’s file{' again' if was_kept else ''}.")
    is_new = field("game") == _NEW_GAME
    game = _new_id(field("title"), field("id")) if is_new else field("game")
    read = _read(file, game, typed)
    if field("answer") is None:
        _refuse_duplicate(read, is_new=is_new)
    if not read.game:
        typed |= {"game": _NEW_GAME, "title": field("title") or game_named(read.reading.title)}
        raise unknown_book(read.file)
    names_it = read.game not in _games()  # The name's field is for a new game, and renames none.
    [report] = store_files(
        [read],
        site_of().data_dir,
        label=field("edition"),
        title=field("title") if names_it else None,
        make_current={"yes": True, "no": False}.get(field("current") or ""),
        confirmed=field("answer") == "yes",
    )
    if "kept" not in request.form:  # Otherwise a second tap on the answer would miss it.
        file.unlink(missing_ok=True)
    return report


def _new_id(title: str | None, typed: str | None) -> str:
    if not (title or typed):
        raise InputError("Give the new game’s name.")
    if not (game := typed or id_from(title or "")):
        raise InputError("No id can be made from that name.", suggestion="Give the game an id.")
    check_game_id(game)
    return game


def _read(file: Path, game: str | None, typed: dict[str, str]) -> ReadFile:
    name = typed.get("name", "")
    if game is not None:
        check_game_id(game)
    try:
        with _ONE_AT_A_TIME:
            read = read_file(file, game, needs_game=False)
    except InputError as error:
        error.file = name
        if not isinstance(error, NeedsDetailError):  # No answer would mend it.
            del typed["kept"]
            file.unlink(missing_ok=True)
        raise
    return replace(read, file=name)


def _refuse_duplicate(read: ReadFile, *, is_new: bool) -> None:
    games = _games()
    edition = Edition("", Layer.OFFICIAL, read.reading.passages)
    if read.game in games:
        # A second tap on Import finds the game that the first one made.
        if is_new and not _has_the_text(read.game, edition):
            raise _DuplicateError(read.game, can_stand_apart=False)
        return
    name = id_from(game_named(read.reading.title))
    for game, title in games.items():
        is_named = id_from(title) in filter(None, (name, read.game))
        if game == read.recognised_as or is_named or _has_the_text(game, edition):
            raise _DuplicateError(game)


def _has_the_text(game: str, edition: Edition) -> bool:
    with suppress(InputError):  # A damaged book, or one with no current edition.
        official = site_of().shelf.book(game).official
        return official is not None and is_same_book(edition, official)
    return False
