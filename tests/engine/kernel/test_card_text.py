from dataclasses import dataclass
from enum import StrEnum

import pytest

from engine.kernel.card_text import If, May, Steps, parts_of
from engine.kernel.errors import Senseless, checking


def test_the_parts_of_a_text_come_in_the_order_of_its_fields():
    may = May(Steps(()))
    choice = If(7, may)
    assert parts_of(choice) == (choice, 7, may, may.then, (), None)


@dataclass(frozen=True)
class Holding:
    words: tuple


def test_a_name_is_not_taken_for_the_word_that_it_is_spelt_like():
    word = StrEnum("Named", ["it"]).it
    assert word in parts_of(Holding((word,)))
    assert word not in parts_of(Holding(("it",)))


def test_words_that_two_games_spell_alike_stay_each_game_s_own():
    for game in ("One", "Other"):
        word = StrEnum(game, ["it"]).it
        assert parts_of(word)[0] is word and parts_of((word,))[1] is word
        assert parts_of(Holding((word,)))[2] is word


def test_a_fault_is_put_down_to_the_outermost_ability_being_checked():
    with pytest.raises(Senseless) as fault, checking("printed"), checking("granted"):
        raise Senseless("It cannot.", "Write less.", "word")
    assert (fault.value.ability, fault.value.piece) == ("printed", "word")
