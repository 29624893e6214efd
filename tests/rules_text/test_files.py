"""A file is replaced whole, or not at all."""

import os
from pathlib import Path

import pytest

from rules_text import files
from rules_text.files import replace_file

posix_only = pytest.mark.skipif(os.name != "posix", reason="modes and links are POSIX's")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "notes").write_bytes(b"old")
    return tmp_path / "notes"


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o666, 0o755, 0o444])
def test_a_file_keeps_its_permissions(path, mode):
    path.chmod(mode)
    replace_file(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", mode)


@posix_only
def test_a_link_is_not_written_through(path):
    link = path.with_name("link")
    link.symlink_to(path)
    replace_file(link, b"new")
    assert (path.read_bytes(), link.read_bytes()) == (b"old", b"new")
    assert link.stat().st_mode == path.stat().st_mode  # That of any new file.


def test_a_failure_leaves_the_old_file_and_no_draft(path):
    with pytest.raises(ZeroDivisionError):
        replace_file(path, b"new", when_written=lambda: 1 / 0)
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"old"]


def test_a_file_that_windows_holds_open_is_waited_for(path, monkeypatch):
    refusals, replace = [PermissionError()] * 3, Path.replace

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    monkeypatch.setattr(files, "_PAUSE", 0)
    monkeypatch.setattr(Path, "replace", held)
    replace_file(path, b"new")
    assert path.read_bytes() == b"new"
