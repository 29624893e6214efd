"""Pickles are read only from a folder that is the user's alone, and it stays small."""

import os
import pickle
import sys
from pathlib import Path

import platformdirs
import pytest
from platformdirs.windows import Windows

from rules_text import private_cache
from rules_text.private_cache import CachedPickle, cache_folder

posix_only = pytest.mark.skipif(os.name != "posix", reason="owners and modes are POSIX's")
pytestmark = pytest.mark.usefixtures("own_cache")


def saved(value, made_from="a recipe"):
    file = CachedPickle("tea", made_from)
    file.save(pickle.dumps(value))
    return file


def test_what_is_made_from_something_else_is_kept_apart():
    green, black = saved("green", "one book"), saved("black", "another")
    assert (green.load(), black.load()) == ("green", "black")
    black.path.replace(green.path)
    assert green.load() is None


@posix_only
def test_it_is_private_whatever_the_umask(own_cache):
    before = os.umask(0)
    try:
        file = saved("green")
    finally:
        os.umask(before)
    assert [path.stat().st_mode & 0o777 for path in (own_cache, file.path)] == [0o700, 0o600]


@posix_only
@pytest.mark.parametrize("mode", [0o770, 0o707, 0o1777])
def test_a_folder_that_others_can_write_to_is_not_used(own_cache, mode):
    file = saved("green")
    own_cache.chmod(mode)
    assert file.load() is None
    with pytest.raises(PermissionError, match="not private"):
        saved("black")


@posix_only
def test_a_file_that_others_can_write_to_is_replaced_unread():
    file = saved("green")
    file.path.chmod(0o666)
    assert file.load() is None
    assert saved("black").load() == "black"


@posix_only
def test_another_users_folder_is_not_used(monkeypatch):
    file = saved("green")
    monkeypatch.setattr(os, "geteuid", lambda: file.path.stat().st_uid + 1)
    assert file.load() is None


def test_a_cache_in_the_current_folder_is_not_used(own_cache, monkeypatch):
    saved("green")
    monkeypatch.chdir(own_cache)
    monkeypatch.setattr(private_cache, "cache_folder", Path)
    assert CachedPickle("tea", "a recipe").load() is None


@posix_only
def test_a_user_with_no_home_does_without(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    with pytest.raises(OSError, match="no home"):
        saved("green")
    assert CachedPickle("tea", "a recipe").load() is None
    assert list(tmp_path.iterdir()) == []


def test_on_windows_only_the_users_profile_is_private(own_cache, tmp_path, monkeypatch):
    file = saved("green")
    for profile, loaded in [(own_cache.parent, "green"), (tmp_path, None)]:
        with monkeypatch.context() as patch:
            patch.setattr(Path, "home", lambda profile=profile: profile)
            patch.setattr(sys, "platform", "win32")
            found = file.load()
        assert found == loaded


def test_on_windows_it_is_not_inside_the_data_folder(monkeypatch, tmp_path):
    from rulesite.data import data_folder

    monkeypatch.delenv("RULESITE_DATA")
    monkeypatch.setattr(platformdirs, "PlatformDirs", Windows)
    monkeypatch.setattr("platformdirs.windows.get_win_folder", lambda name: str(tmp_path))
    assert cache_folder().is_relative_to(tmp_path) and data_folder().is_relative_to(tmp_path)
    assert not cache_folder().is_relative_to(data_folder())


@pytest.mark.parametrize(("limit", "most"), [("MOST_FILES", 3), ("MOST_BYTES", 3_500)])
def test_the_longest_unused_go_first(own_cache, monkeypatch, limit, most):
    monkeypatch.setattr(private_cache, limit, most)
    files = [saved(bytes(1000), str(number)) for number in range(3)]
    killed = own_cache / "killed.draft"
    killed.write_bytes(bytes(1000))
    for age, path in enumerate([killed, *(file.path for file in files)]):
        os.utime(path, (age, age))
    files[0].load()
    newest = saved(bytes(1000), "3")
    assert set(own_cache.iterdir()) == {files[0].path, files[2].path, newest.path}
