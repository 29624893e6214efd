"""The reference as JSON."""

from flask import Blueprint, request

from rules_text.errors import InputError
from rules_text.store import inventories
from rulesite.editions import editions_json
from rulesite.reference.cards import CardFilter
from rulesite.reference.lookup import locate
from rulesite.reference.reports import Json, rule_report, rules_report
from rulesite.search import DEFAULT_LIMIT, MAX_LIMIT, search_report
from rulesite.web.serving.site import book_or_404, site_of
from rulesite.web.views.reference import asked_diff, asked_editions

blueprint = Blueprint("api", __name__, url_prefix="/api/v1/<game>")


@blueprint.get("/search")
def search(game: str) -> Json:
    book = book_or_404(game)
    only = CardFilter.read(book, request.args)
    answer = site_of().search.answer(book, request.args.get("q", ""), _limit(), only)
    return search_report(book, answer)


@blueprint.get("/rules")
def rules(game: str) -> Json:
    return rules_report(book_or_404(game))


@blueprint.get("/rules/<path:typed>")
def rule(game: str, typed: str) -> Json:
    book = book_or_404(game)
    return rule_report(book, locate(book, typed))


@blueprint.get("/editions")
def editions(game: str) -> Json:
    return editions_json(inventories(site_of().data_dir, book_or_404(game).game))


@blueprint.get("/diff")
def diff(game: str) -> Json:
    return asked_diff(asked_editions(book_or_404(game))).as_json()


def _limit() -> int:
    limit = request.args.get("limit", type=int) if request.args.get("limit") else DEFAULT_LIMIT
    if limit is None or not 1 <= limit <= MAX_LIMIT:
        raise InputError(f"The limit must be a whole number from 1 to {MAX_LIMIT}.")
    return limit
