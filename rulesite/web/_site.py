"""What one running application holds, and how views reach it."""

from pathlib import Path

from flask import Flask, abort, current_app

from rules_text.book import Book
from rules_text.errors import InputError
from rules_text.shelf import Shelf, check_game
from rulesite.log import Log
from rulesite.search import Search
from rulesite.web._in_action import InAction


class Site:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.shelf = Shelf(data_dir)
        self.search = Search(data_dir)
        self.in_action = InAction(data_dir)
        self.log = Log(data_dir)

    def attach(self, app: Flask) -> None:
        app.extensions["rulesite"] = self

    def books(self) -> list[Book]:
        return [self.shelf.book(game) for game in self.shelf.games()]

    def prepare(self) -> None:
        """Builds what the first visitor would otherwise wait for."""
        for book in self.books():
            self.search.prepare(book)
        for game in self.shelf.games():
            self.in_action.prepare(game)


def site_of(app: Flask = current_app) -> Site:
    site: Site = app.extensions["rulesite"]
    return site


def book_or_404(game: str) -> Book:
    """Take it once in a request, so that an import cannot change the text in mid-page."""
    shelf = site_of().shelf
    try:
        check_game(game, shelf.games())
    except InputError as error:
        abort(404, f"{error.message} {error.suggestion}")
    return shelf.book(game)
