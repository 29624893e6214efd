"""The head judge's page that does what `rulesite import` does."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from rules_text.errors import InputError
from rules_text.importing import Report, import_files
from rules_text.sources import MAX_MEGABYTES, MAX_PDF_MEGABYTES
from rulesite._import_reports import import_lines
from rulesite.web._keys import Role, requires
from rulesite.web._site import site_of

blueprint = Blueprint("importing", __name__)

MAX_UPLOAD_BYTES = MAX_PDF_MEGABYTES * 1_000_000 + 50_000  # With room for the other fields.

# The PDF library is not safe in threads, and two imports at once could take the same label.
_ONE_AT_A_TIME = Lock()


@blueprint.route("/keys/import", methods=["GET", "POST"])
@requires(Role.HEAD_JUDGE, max_bytes=MAX_UPLOAD_BYTES)
def page() -> ResponseReturnValue:
    if request.method != "POST":
        return _page()
    try:
        report = _import_upload()
    except InputError as error:
        return _page(error=error, typed=request.form), 400
    return _page(report=report, lines=list(import_lines(report)))


def _page(**shown: object) -> str:
    return render_template("import.html", text_mb=MAX_MEGABYTES, pdf_mb=MAX_PDF_MEGABYTES, **shown)


def _import_upload() -> Report:
    upload = request.files.get("file")
    if upload is None or not upload.filename:
        raise InputError("Choose the rulebook’s file.")
    with TemporaryDirectory() as folder, _ONE_AT_A_TIME:
        file = Path(folder, "upload")  # The sender's name for it is only ever shown.
        upload.save(file)
        try:
            [report] = import_files(
                [file],
                site_of().data_dir,
                game=_field("game"),
                label=_field("edition"),
                title=_field("title"),
                make_current={"yes": True, "no": False}.get(_field("current") or ""),
            )
        except InputError as error:
            if error.file == str(file):
                error.file = upload.filename
            raise
    return replace(report, file=upload.filename)


def _field(name: str) -> str | None:
    return request.form.get(name, "").strip() or None
