"""What every template may call. These return data; the markup is in `macros.html`."""

from collections.abc import Iterator

from flask import Blueprint, url_for
from flask.blueprints import BlueprintSetupState

from rules_text.model.book import Book
from rules_text.model.passages import grouped
from rules_text.model.references import find_references
from rulesite.reference.lookup import GLOSSARY, children, defining_rule, is_entry, number_of
from rulesite.reference.wording import (
    PLAIN_NOTICE,
    official_notice,
    official_text_at,
    ownership,
    wordings,
)
from scenario_dsl.library.titles import first_cases, readable, told_apart

blueprint = Blueprint("templating", __name__)


def rule_url(book: Book, citation: str) -> str:
    if citation == GLOSSARY:
        return url_for("reference.glossary", game=book.game)
    return url_for("reference.rule", game=book.game, typed=citation)


def linked_pieces(book: Book, text: str, within: str | None) -> Iterator[tuple[str, str | None]]:
    """The text in order, each piece with the id that it refers to, if any."""
    done = 0
    for reference in find_references(text, book, within):
        yield text[done : reference.start], None
        yield text[reference.start : reference.end], reference.target
        done = reference.end
    yield text[done:], None


@blueprint.record_once
def _register(state: BlueprintSetupState) -> None:
    functions = (
        rule_url,
        linked_pieces,
        number_of,
        children,
        defining_rule,
        is_entry,
        wordings,
        official_notice,
        official_text_at,
        ownership,
        first_cases,
        told_apart,
    )
    state.app.jinja_env.filters["readable"] = readable
    state.app.jinja_env.globals.update({function.__name__: function for function in functions})
    state.app.jinja_env.globals.update(
        grouped=grouped, GLOSSARY=GLOSSARY, PLAIN_NOTICE=PLAIN_NOTICE
    )
