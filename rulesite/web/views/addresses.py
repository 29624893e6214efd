"""The judge page's address for a scenario, and the scenario at an address."""

from contextlib import suppress
from urllib.parse import urlencode

from flask import Request, request, url_for

from rules_text.errors import InputError
from rulesite.event import links
from rulesite.web.serving import link_allowance
from rulesite.web.serving.clients import client
from rulesite.web.serving.roles import holds_a_key
from rulesite.web.serving.site import site_of

#: Some servers and proxies refuse a request line of much over 4,000 characters.
_MAX_TOKEN = 3_900


def address_of(game: str, text: str) -> str:
    """A path that opens the text. It is stored only if the path would otherwise be too long.

    Raises `InputError` if it would have to be stored and cannot be, or nobody has asked for that.
    """
    return path_to("judge.judge", game, query_of(text))


def text_from(asked: Request) -> str | None:
    """The text that the request's address holds or names; None if it has neither."""
    if "s" in asked.args:
        return links.decode(asked.args["s"])
    if "l" in asked.args:
        return _stored(asked.args["l"])
    return None


def path_to(endpoint: str, game: str, query: dict[str, str]) -> str:
    return f"{url_for(endpoint, game=game)}?{urlencode(query)}"


def query_of(text: str) -> dict[str, str]:
    token = links.encode(text)
    if len(token) <= _MAX_TOKEN:
        return {"s": token}
    if own := _own_query(text):
        return own
    # Crawlers, previews and other sites' links send a GET, the last with a judge's cookie.
    if request.method != "POST" or _still_typing():
        raise InputError("It is too long for a link to hold: press Run to store a short one.")
    return stored_query(text)


def stored_query(text: str) -> dict[str, str]:
    site = site_of()
    if not holds_a_key():
        link_allowance.charge(site.data_dir, text, request.remote_addr or "", client())
    return {"l": site.log.store_link(text)}


def _own_query(text: str) -> dict[str, str] | None:
    """The request's own address, if it opens this text: following a link stores nothing."""
    with suppress(InputError):
        if text_from(request) == text:
            name = "s" if "s" in request.args else "l"
            return {name: request.args[name]}
    return None


def _still_typing() -> bool:
    """table.js sends the text at each pause, with no button's name. Drafts would fill the store."""
    by_script = request.headers.get("X-Requested-With") == "fetch"
    return by_script and request.form.keys() <= {"scenario", "open", "view"}


def _stored(code: str) -> str:
    text = site_of().log.stored_link(code)
    if text is None:
        raise InputError(
            "This site has no scenario under that short link.",
            suggestion="A short link opens only on the site that made it. Check that it is whole.",
        )
    return text
