"""Every blueprint's errors: JSON under /api/, a page elsewhere."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, NotFound

from rules_text.errors import InputError
from rulesite._lookup import NoSuchRuleError

blueprint = Blueprint("errors", __name__)


@blueprint.app_errorhandler(NoSuchRuleError)
def no_such_rule(error: NoSuchRuleError) -> ResponseReturnValue:
    if _wants_json():
        return error.as_json(), 404
    return render_template("no_rule.html", book=error.book, error=error), 404


@blueprint.app_errorhandler(InputError)
def unusable_input(error: InputError) -> ResponseReturnValue:
    return _body(error, "That cannot be used"), 400


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    message = error.description or error.name
    if message == NotFound.description:
        message = "There is nothing at this address."
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return _body(InputError(message), error.name.capitalize()), error.code or 500, headers


def _body(error: InputError, title: str) -> str | dict[str, object]:
    if _wants_json():
        return error.as_json()
    return render_template("error.html", title=title, error=error)


def _wants_json() -> bool:
    return request.path.startswith("/api/")
