"""Pickles are read only from a folder that is the user's alone, and it stays small."""

import os
import sys
from pathlib import Path

import platformdirs
import pytest
from platformdirs.windows import Windows

from rules_text import cache
from rules_text.cache import cache_folder, cached, if_cached

posix_only = pytest.mark.skipif(os.name != "posix", reason="owners and modes are POSIX's")
pytestmark = pytest.mark.usefixtures("own_cache")


def saved(value, recipe="a recipe"):
    """The file that keeps it. Raises whatever stops that being written."""

    def fail(error):
        raise error

    assert cached("tea", recipe, lambda: value, fail) == value
    return cache._path("tea", recipe)


def loaded(recipe="a recipe"):
    return if_cached("tea", recipe)


def test_a_value_is_built_once():
    assert [cached("tea", "a recipe", lambda n=n: n) for n in range(3)] == [0, 0, 0]


def test_what_is_made_from_something_else_is_kept_apart():
    green, black = saved("green", "one book"), saved("black", "another")
    assert (loaded("one book"), loaded("another")) == ("green", "black")
    black.replace(green)
    assert loaded("one book") is None


def test_a_cache_that_cannot_be_written_costs_only_time(own_cache):
    own_cache.write_bytes(b"a file where the folder should be")
    assert [cached("tea", "a recipe", lambda n=n: n) for n in range(2)] == [0, 1]


def test_the_code_digest_follows_every_shipped_file_wherever_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "rules_text/cache.py"))

    def digest_with(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
        return cache.code_digest.__wrapped__()

    changes = [("engine/a/b/c.py", b"1"), ("engine/a/b/c.py", b"2"), ("rulesite/slang.txt", b"3")]
    digests = [digest_with(*change) for change in changes]
    assert len(set(digests)) == 3
    assert digest_with("engine/__pycache__/c.pyc", b"4") == digests[-1]


@posix_only
def test_it_is_private_whatever_the_umask(own_cache):
    before = os.umask(0)
    try:
        file = saved("green")
    finally:
        os.umask(before)
    assert [path.stat().st_mode & 0o777 for path in (own_cache, file)] == [0o700, 0o600]


@posix_only
@pytest.mark.parametrize("mode", [0o770, 0o707, 0o1777])
def test_a_folder_that_others_can_write_to_is_not_used(own_cache, mode):
    saved("green")
    own_cache.chmod(mode)
    assert loaded() is None
    with pytest.raises(PermissionError, match="not private"):
        saved("black")


@posix_only
def test_a_file_that_others_can_write_to_is_replaced_unread():
    file = saved("green")
    file.chmod(0o666)
    assert loaded() is None
    assert saved("black") == file and loaded() == "black"


@posix_only
def test_another_users_folder_is_not_used(monkeypatch):
    file = saved("green")
    monkeypatch.setattr(os, "geteuid", lambda: file.stat().st_uid + 1)
    assert loaded() is None


def test_a_cache_in_the_current_folder_is_not_used(own_cache, monkeypatch):
    saved("green")
    monkeypatch.chdir(own_cache)
    monkeypatch.setattr(cache, "cache_folder", Path)
    assert loaded() is None


@posix_only
def test_a_user_with_no_home_does_without(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    with pytest.raises(OSError, match="no home"):
        saved("green")
    assert loaded() is None
    assert list(tmp_path.iterdir()) == []


def test_on_windows_only_the_users_profile_is_private(own_cache, tmp_path, monkeypatch):
    saved("green")
    for profile, expected in [(own_cache.parent, "green"), (tmp_path, None)]:
        with monkeypatch.context() as patch:
            patch.setattr(Path, "home", lambda profile=profile: profile)
            patch.setattr(sys, "platform", "win32")
            found = loaded()
        assert found == expected


def test_on_windows_it_is_not_inside_the_data_folder(monkeypatch, tmp_path):
    from rulesite.data_folder import data_folder

    monkeypatch.delenv("RULESITE_DATA")
    monkeypatch.setattr(platformdirs, "PlatformDirs", Windows)
    monkeypatch.setattr("platformdirs.windows.get_win_folder", lambda name: str(tmp_path))
    assert cache_folder().is_relative_to(tmp_path) and data_folder().is_relative_to(tmp_path)
    assert not cache_folder().is_relative_to(data_folder())


@pytest.mark.parametrize(("limit", "most"), [("MOST_FILES", 3), ("MOST_BYTES", 70_000)])
def test_the_longest_unused_go_first(own_cache, monkeypatch, limit, most):
    monkeypatch.setattr(cache, limit, most)
    files = [saved(bytes(20_000), str(number)) for number in range(3)]
    killed = own_cache / ".killed.tmp"
    killed.write_bytes(bytes(20_000))
    for age, path in enumerate([killed, *files]):
        os.utime(path, (age, age))
    loaded("0")
    newest = saved(bytes(20_000), "3")
    assert set(own_cache.iterdir()) == {files[0], files[2], newest}
