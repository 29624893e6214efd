from functools import cache

import pytest

from rules_text.readers.reader import read_rulebook


@pytest.fixture(scope="session")
def published(rulebooks):
    """`published(name, game)` is a publisher's file as it is read. Each is read only once."""
    return cache(lambda name, game=None: read_rulebook(rulebooks / name, game))
