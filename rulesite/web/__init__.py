"""The site and its JSON API, as a WSGI application."""

from rulesite.web.app import create_app

__all__ = ["create_app"]
