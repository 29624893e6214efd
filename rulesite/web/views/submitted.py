"""Scenarios sent to the site, by the judge page or the API."""

from collections.abc import Sequence

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge

from rules_text.errors import InputError
from rules_text.files import decode
from scenario_dsl import Scenario, loads
from scenario_dsl.running.ruling_words import some

MAX_BYTES = 200_000
# A form spells a line end in six bytes, and a text that is over the limit must still arrive, to
# be handed back.
_MAX_FORM_BYTES = 10 * MAX_BYTES
_TOO_LONG = (
    f"The site runs at most {MAX_BYTES:,} bytes of text. Use `rulesite run` or `rulesite check`."
)


def body_text(request: Request) -> str:
    request.max_content_length = MAX_BYTES
    try:
        return decode(request.get_data())
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(_TOO_LONG) from None


def form_text(request: Request) -> str:
    request.max_content_length = request.max_form_memory_size = _MAX_FORM_BYTES
    try:
        return request.form.get("scenario", "").replace("\r\n", "\n")
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(_TOO_LONG) from None


def scenarios_of(text: str) -> Sequence[Scenario]:
    """With no folder to look in, `use` is refused, so a visitor can read no file."""
    return some(loads(text))


def check_length(text: str) -> None:
    if len(text.encode()) > MAX_BYTES:
        raise InputError(_TOO_LONG)
