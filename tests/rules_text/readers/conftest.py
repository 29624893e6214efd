import pytest

from rules_text.importing import import_files
from rules_text.model.book import Book


@pytest.fixture
def read(tmp_path):
    """Imports a file's content as a new game. Gives the report and the book."""

    def read(content, name="book"):
        file = tmp_path / name
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        [report] = import_files([file], tmp_path / "data", game="tea", make_current=False)
        return report, Book("tea", report.title, None, report.edition)

    return read
