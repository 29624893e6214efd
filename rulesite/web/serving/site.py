"""What one running application holds, and how views reach it."""

from contextlib import suppress
from pathlib import Path
from threading import Thread

from flask import Flask, Response, abort, current_app, request

from rules_text.errors import InputError
from rules_text.model.book import Book
from rules_text.store.rulebooks import Rulebooks, check_game
from rulesite.event.log.log import Log
from rulesite.reference.in_action import InAction
from rulesite.search import Search


class Site:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.shelf = Rulebooks(data_dir)
        self.search = Search()
        self.in_action = InAction(data_dir)
        self.log = Log(data_dir)
        self._prepared: set[str] = set()

    def attach(self, app: Flask) -> None:
        app.extensions["rulesite"] = self

    def books(self) -> list[Book]:
        return [self.shelf.book(game) for game in self.shelf.games()]

    def prepare(self, game: str) -> None:
        """Builds in the background, once, what the game's visitors would soon wait for."""
        if game and game not in self._prepared and game in self.shelf.games():
            self._prepared.add(game)
            Thread(target=self._build, args=[game], daemon=True).start()

    def _build(self, game: str) -> None:
        with suppress(InputError):  # The visitor's own request reports it.
            self.search.prepare(self.shelf.book(game))
        self.in_action.wait_for(game)


def prepare_on_first_visit(app: Flask) -> None:
    """So that a game which nobody opens costs no time and no memory, and no thread meets a fork."""

    @app.after_request
    def prepare(response: Response) -> Response:
        site_of(app).prepare((request.view_args or {}).get("game", ""))
        return response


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
