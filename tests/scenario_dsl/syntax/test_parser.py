"""The parser's tables are a derived file: whatever happens to it, scenarios are still read."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from lark import Lark

from scenario_dsl import load, loads, run
from scenario_dsl.library import LIBRARY
from scenario_dsl.syntax.messages import Hints
from scenario_dsl.syntax.parser import Parser
from scenario_dsl.syntax.words import statements


class Transformer:
    def start(self, number):
        return int(number)


@pytest.fixture
def parse(tmp_path, monkeypatch):
    """Reads `tea 2`, or another word, with a grammar that has only that."""
    common, own = tmp_path / "common.lark", tmp_path / "own.lark"
    common.write_text("%declare NUMBER\n", encoding="utf-8")
    monkeypatch.setattr("scenario_dsl.syntax.parser._COMMON_GRAMMAR", common)

    def parse(word="tea", transformer=Transformer):
        own.write_text(f'start: "{word}" NUMBER\n', encoding="utf-8")
        parser = Parser(own, transformer(), Hints({}, (), (), {}))
        return parser.parse(next(statements(f"{word} 2")), {})

    return parse


@pytest.fixture
def cache(own_cache, parse):
    assert parse() == 2
    [file] = own_cache.iterdir()
    return file


def test_a_second_run_compiles_nothing(parse, cache, monkeypatch):
    monkeypatch.delattr(Lark, "save")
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
def test_a_damaged_file_is_rebuilt_in_silence(parse, cache, damage, capfd, monkeypatch):
    cache.write_bytes(damage(cache.read_bytes()))
    assert parse() == 2
    assert capfd.readouterr() == ("", "")
    monkeypatch.delattr(Lark, "save")
    assert parse() == 2


def test_a_deleted_folder_comes_back(parse, cache):
    cache.unlink()
    cache.parent.rmdir()
    assert parse() == 2
    assert list(cache.parent.iterdir()) == [cache]


def test_another_grammar_does_not_take_the_old_tables(parse, cache):
    assert parse("milk") == 2


class Doubling:
    def start(self, number):
        return 2 * int(number)


def test_another_transformer_does_not_take_the_old_one(parse, cache):
    assert parse(transformer=Doubling) == 4


def test_it_does_without_a_folder_that_cannot_be_written(parse, cache):
    cache.unlink()
    cache.parent.rmdir()
    cache.parent.write_text("a file is in the way", encoding="utf-8")
    assert parse() == 2


def test_threads_share_a_parser_without_mixing_up_their_scenarios():
    scenarios = load(LIBRARY / "kravestorm" / "rule-questions.scenario")
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            results = list(pool.map(lambda s: run(loads(s.text)[0]), scenarios))
    finally:
        sys.setswitchinterval(interval)
    assert [(r.scenario.title, r.passed) for r in results] == [(s.title, True) for s in scenarios]
