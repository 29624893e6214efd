"""The parser's tables are a derived file: whatever happens to it, scenarios are still read."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from lark import Token

from scenario_dsl import loads, run
from scenario_dsl.library import library
from scenario_dsl.syntax import parser as tables

GRAMMAR = 'start: "tea" NUMBER\n%declare NUMBER\n'


class Builder:
    def start(self, number):
        return int(number)


def parse(grammar=GRAMMAR, word="TEA"):
    parser = tables.Tables("tea", grammar, Builder()).start()
    parser.feed_token(Token(word, word.lower()))
    parser.feed_token(Token("NUMBER", "2"))
    return parser.feed_eof()


@pytest.fixture
def cache(own_cache):
    assert parse() == 2
    [file] = own_cache.iterdir()
    return file


def test_a_second_run_compiles_nothing(cache, monkeypatch):
    monkeypatch.delattr(tables, "_compile")
    assert parse() == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data.replace(b"TEA", b"TEE"),
    ],
    ids=["empty", "cut short", "zeroed", "still a pickle"],
)
def test_a_damaged_file_is_rebuilt_in_silence(cache, damage, capfd, monkeypatch):
    cache.write_bytes(damage(cache.read_bytes()))
    assert parse() == 2
    assert capfd.readouterr() == ("", "")
    monkeypatch.delattr(tables, "_compile")
    assert parse() == 2


def test_a_deleted_folder_comes_back(cache):
    cache.unlink()
    cache.parent.rmdir()
    assert parse() == 2
    assert list(cache.parent.iterdir()) == [cache]


def test_another_grammar_does_not_take_the_old_tables(cache):
    assert parse(GRAMMAR.replace("tea", "milk"), "MILK") == 2


def test_it_does_without_a_folder_that_cannot_be_written(cache):
    cache.unlink()
    cache.parent.rmdir()
    cache.parent.write_text("a file is in the way", encoding="utf-8")
    assert parse() == 2


def test_threads_share_a_parser_without_mixing_up_their_scenarios():
    scenarios = [scenario for scenario in library("kravestorm") if not scenario.case_line][::8]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            results = list(pool.map(lambda s: run(loads(s.text)[0]), scenarios))
    finally:
        sys.setswitchinterval(interval)
    assert [(r.scenario.title, r.passed) for r in results] == [(s.title, True) for s in scenarios]
