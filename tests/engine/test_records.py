"""Records behave as the frozen dataclasses that they stand in for."""

import dataclasses
import pickle

import pytest

from engine.kernel.records import record, value


@value
class Amount:
    count: int
    kind: str = ""


@record
class Deal:
    amount: int
    target: str = "it"


@record
class Spill(Deal):
    onward: bool = True


def test_fields_come_by_place_or_name_and_are_inherited():
    assert repr(Spill(2, onward=False)) == "Spill(amount=2, target='it', onward=False)"
    assert dataclasses.astuple(dataclasses.replace(Deal(2, "you"), amount=3)) == (3, "you")
    assert Spill.__match_args__ == ("amount", "target", "onward")


@pytest.mark.parametrize(
    ("values", "named"),
    [((), {}), ((1, "a", 3), {}), ((1,), {"amount": 1}), ((1,), {"colour": "red"})],
)
def test_wrong_arguments_are_refused(values, named):
    with pytest.raises(TypeError):
        Deal(*values, **named)


def test_they_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Deal(1).amount = 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        del Deal(1).amount


def test_only_values_are_equal_by_their_fields():
    assert len({Amount(1), Amount(count=1, kind=""), Amount(2)}) == 2
    assert Deal(1) != Deal(1)


def test_the_engine_s_own_can_be_pickled():
    from engine.kravestorm.vocabulary import Nekthar

    assert pickle.loads(pickle.dumps(Nekthar((("Brone", 2),)))) == Nekthar((("Brone", 2),))
