"""The site for a WSGI server, as `rulesite.web.wsgi:app`, on the data folder in RULESITE_DATA."""

from rulesite.web.app import create_app
from rulesite.web.serving import prepare_on_first_visit

__all__ = ["app"]

app = create_app()
prepare_on_first_visit(app)
