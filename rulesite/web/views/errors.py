"""Every blueprint's errors: JSON under /api/, a page elsewhere."""

from pathlib import Path

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, InternalServerError, NotFound

from rules_text.errors import InputError, StorageError, remedy
from rulesite.reference import NoSuchCardError, NoSuchRuleError
from rulesite.web.serving import site_of

blueprint = Blueprint("errors", __name__)

#: The fields that take work to type. No key or token is among them.
_WORTH_KEEPING = ("question", "answer", "judge", "event", "tags", "note", "scenario")


@blueprint.app_errorhandler(NoSuchRuleError)
def no_such_rule(error: NoSuchRuleError) -> ResponseReturnValue:
    if _wants_json():
        return error.as_json(), 404
    return render_template("reference/no_rule.html", book=error.book, error=error), 404


@blueprint.app_errorhandler(NoSuchCardError)
def no_such_card(error: NoSuchCardError) -> ResponseReturnValue:
    return _body(error, "No such card"), 404


@blueprint.app_errorhandler(InputError)
def unusable_input(error: InputError) -> ResponseReturnValue:
    # A damaged file of keys is no `StorageError`, but the error names a file in the data folder.
    in_data_folder = error.file and Path(error.file).is_relative_to(site_of().data_dir)
    if isinstance(error, StorageError) or in_data_folder:
        current_app.logger.error("%s", error)  # Whoever can mend it needs the whole path.
        return _fault(error, "The site’s data folder needs attention", 503)
    return _body(error, "That cannot be used"), 400


@blueprint.app_errorhandler(InternalServerError)
def unforeseen(error: InternalServerError) -> ResponseReturnValue:
    """Flask has logged the traceback by now."""
    cause = error.original_exception
    if isinstance(cause, OSError):
        message = f"The server cannot read or write a file: {cause.strerror}."
        fault = InputError(message, suggestion=remedy(cause.errno))
        return _fault(fault, "The server’s disk needs attention", 503)
    advice = "Try again. If it lasts, tell whoever runs the site: its output has the details."
    fault = InputError("This is a fault in Rulesite, not in what you sent.", suggestion=advice)
    return _fault(fault, "Something went wrong", 500)


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    message = error.description or error.name
    if message == NotFound.description:
        message = "There is nothing at this address."
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return _body(InputError(message), error.name.capitalize()), error.code or 500, headers


def _fault(error: InputError, title: str, status: int) -> ResponseReturnValue:
    """The sender did nothing wrong, so what they typed comes back."""
    headers = {"Cache-Control": "no-store"}
    if _wants_json() or not (typed := _typed()):
        return _body(error, title), status, headers
    return (
        render_template("error_with_form.html", title=title, error=error, typed=typed),
        status,
        headers,
    )


def _typed() -> list[tuple[str, str]]:
    try:
        return [(name, request.form[name]) for name in _WORTH_KEEPING if request.form.get(name)]
    except (HTTPException, OSError):  # Too large, or an upload with no room to be kept.
        return []


def _body(error: InputError, title: str) -> str | dict[str, object]:
    if _wants_json():
        return error.as_json()
    return render_template("error.html", title=title, error=error)


def _wants_json() -> bool:
    return request.path.startswith("/api/")
