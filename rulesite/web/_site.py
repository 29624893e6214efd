"""What one running application holds, and how views reach it."""

from pathlib import Path
from threading import Thread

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
        """Reads the books, then builds in the background what a first visitor would wait for."""
        Thread(target=self._build, args=[self.books()], daemon=True).start()

    def _build(self, books: list[Book]) -> None:
        """One thing at a time, so that a visitor's request has the least to compete with."""
        for book in books:
            self.search.prepare(book)
        for book in books:
            self.in_action.wait_for(book.game)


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
