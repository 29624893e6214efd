"""Arithmetic, comparisons and joined conditions, as the cards of every game word them."""

from abc import abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

from engine.kernel import AllOf, AnyOf, Comparison, Times, Total
from scenario_dsl.printed.reader import Reader
from scenario_dsl.syntax import MAX_NUMBER

#: Each game has its own.
Amount = Any
Condition = Any
GameAmount = TypeVar("GameAmount")

_RELATIONS = {"above": ">", "below": "<", "not_below": ">=", "not_above": "<=", "level": "="}


class Bar(NamedTuple):
    """What a figure is held against: "3 or more"."""

    relation: str
    amount: Amount

    def of(self, figure: Amount) -> Comparison:
        return Comparison(figure, self.relation, self.amount)


class Limits(NamedTuple):
    least: int = 0
    most: int = MAX_NUMBER


class Per(NamedTuple):
    """“For each ...”, and any limits on the total."""

    counted: Amount
    limits: Limits | None = None
    #: The limit is a bare "up to 3", which may be of what is counted.
    is_vague: bool = False


class AmountReader(Reader, Generic[GameAmount]):
    variable_x: GameAmount

    @abstractmethod
    def limited(self, amount: Amount, least: int, most: int) -> GameAmount: ...

    @abstractmethod
    def scaled(self, amount: Amount, times: int, over: int, round_up: bool) -> GameAmount: ...

    @abstractmethod
    def negative(self, amount: Amount) -> Amount: ...

    def x(self) -> Amount:
        return self.variable_x

    def plus(self, quantity: Amount, product: Amount) -> Total:
        return Total((quantity, product))

    def minus(self, quantity: Amount, product: Amount) -> Total:
        return Total((quantity, self.negative(product)))

    def half(self, simple_quantity: Amount, rounding: str = "down") -> GameAmount:
        return self.divided(simple_quantity, 2, rounding)

    def divided(self, simple_quantity: Amount, number: int, rounding: str = "down") -> GameAmount:
        if not number:
            raise self.unreadable("Nothing can be divided by 0.")
        return self.scaled(simple_quantity, 1, number, rounding == "up")

    def twice(self, simple_quantity: Amount) -> GameAmount:
        return self.scaled(simple_quantity, 2, 1, False)

    def multiple(self, number: int, simple_quantity: Amount) -> Times:
        return Times(number, simple_quantity)

    def lower_limit(self, number: int) -> Limits:
        return Limits(least=number)

    def upper_limit(self, number: int) -> Limits:
        return Limits(most=number)

    def both_limits(self, *numbers: int) -> Limits:
        return Limits(*numbers)

    def within_bounds(self, quantity: GameAmount, bound: Limits | None) -> GameAmount:
        return self.limited(quantity, *bound) if bound else quantity

    def for_each_one(self, counted: Amount, bound: Limits | None = None) -> Per:
        return Per(counted, bound, [word.text for word in self.span[-3:-1]] == ["up", "to"])

    def for_each_so_many(self, number: int, counted: Amount, bound: Limits | None = None) -> Per:
        return Per(self.divided(counted, number), bound)

    def so_much_per(self, each: Amount, per: Per) -> GameAmount:
        most = per.limits.most if per.limits else MAX_NUMBER
        is_in_steps = isinstance(each, int) and each > 1 and most != MAX_NUMBER
        if is_in_steps and (per.is_vague or most % each):
            raise self.unreadable("This limit may be of the total, or of what is counted.")
        total: Amount = per.counted if each == 1 else Times(each, per.counted)
        return self.within_bounds(total, per.limits)

    def at_least(self, amount: Amount) -> Bar:
        return Bar(">=", amount)

    def at_most(self, amount: Amount) -> Bar:
        return Bar("<=", amount)

    def just(self, amount: Amount) -> Bar:
        return Bar("=", amount)

    def related(self, relation: str, quantity: Amount) -> Bar:
        return Bar(_RELATIONS[relation], quantity)

    def compared(self, quantity: Amount, comparison: Bar) -> Condition:
        return comparison.of(quantity)

    def exceeds(self, quantity: Amount, other_quantity: Amount) -> Condition:
        return Comparison(quantity, ">", other_quantity)

    def all_of(self, *parts: Condition) -> AllOf:
        return AllOf(tuple(p for each in parts for p in _joined_by(AllOf, each)))

    def any_of(self, *parts: Condition) -> AnyOf:
        return AnyOf(tuple(p for each in parts for p in _joined_by(AnyOf, each)))


def _joined_by(joiner: type[AllOf | AnyOf], part: Condition) -> tuple[Condition, ...]:
    return part.parts if isinstance(part, joiner) else (part,)
