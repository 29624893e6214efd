"""The site's pages and its API: a module, and a folder of templates, for each part of the site.

A folder's `parts/` has its macros, and the fragments that scripts ask for.
"""

from flask import Flask

from rulesite.web.views import (
    api,
    card_lists,
    cards,
    deck,
    editions,
    errors,
    judge,
    keys,
    log,
    reference,
    ruling_forms,
    sharing,
    templating,
)


def attach(app: Flask) -> None:
    templating.attach(app)
    pages = (reference, cards, judge, sharing, log, ruling_forms, deck, card_lists)
    for part in (errors, keys, editions, api, *pages):
        app.register_blueprint(part.blueprint)
