"""The site for a WSGI server, as `rulesite.web.wsgi:app`, on the data folder in RULESITE_DATA."""

from rulesite.web._app import create_app
from rulesite.web._site import site_of

__all__ = ["app"]

app = create_app()

# Not in the background, as `rulesite serve` does it: a server may fork as soon as this is imported.
for _book in site_of(app).books():
    site_of(app).search.prepare(_book)
    site_of(app).in_action.wait_for(_book.game)
