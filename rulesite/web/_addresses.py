"""The judge page's address for a scenario, and the scenario at an address."""

from flask import Request, url_for

from rules_text.errors import InputError
from rulesite import links
from rulesite.web._site import site_of

#: Servers and proxies refuse a request line not much longer than this.
MAX_ADDRESS = 4_000


def address_of(game: str, text: str) -> str:
    """A path that opens the text. It is stored only if the path would otherwise be too long."""
    return url_for("judge.judge", game=game, **query_of(text))  # type: ignore[arg-type]


def text_from(request: Request) -> str | None:
    """The text that the request's address holds or names; None if it has neither."""
    if "s" in request.args:
        return links.decode(request.args["s"])
    if "l" in request.args:
        return _stored(request.args["l"])
    return None


def query_of(text: str) -> dict[str, str]:
    token = links.encode(text)
    return {"s": token} if len(token) <= MAX_ADDRESS - 100 else stored_query(text)


def stored_query(text: str) -> dict[str, str]:
    return {"l": site_of().log.store_link(text)}


def _stored(code: str) -> str:
    text = site_of().log.stored_link(code)
    if text is None:
        raise InputError(
            "This site has no scenario under that short link.",
            suggestion="A short link opens only on the site that made it. Check that it is whole.",
        )
    return text
