"""Words for objects, amounts and conditions."""

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Named, Noun, Phrase, Quantifier, Stat, Variable
from scenario_dsl.games.kravestorm.wording.dispatch import words
from scenario_dsl.syntax import MAX_NUMBER

_PLURALS = {Noun.NEKTHERY: "nektheries"}


def quoted(name: str) -> str:
    return f'"{name}"'


def stat_words(stat: Stat) -> str:
    return stat.name.lower().replace("_", " ")


@words.register
def _word(word: Named | v.Position | v.Keyword | v.Zone | v.Side) -> str:
    return word.lower()


# Objects


def owner_words(whose: v.Selector | None) -> str:
    """What stands before a zone: `your`, `target opponent's` or, for anybody, `a`."""
    if whose is None:
        return "a"
    return "your" if whose is Named.YOU else f"{words(whose)}'s"


@words.register
def _phrase(phrase: Phrase) -> str:
    if phrase.quantifier is Quantifier.TOP:
        cards = "card" if phrase.count == 1 else f"{words(phrase.count)} cards"
        return f"the top {cards} of {owner_words(phrase.whose)} deck"
    parts = [_quantifier(phrase), "other" if phrase.other else ""]
    parts += [words(word) for word in (phrase.side, phrase.position) if word]
    parts += [quoted(phrase.species) if phrase.species else "", _noun(phrase)]
    if phrase.zone:
        parts.append(f"in {owner_words(phrase.whose)} {words(phrase.zone)}")
    if test := phrase.test:
        parts.append(f"with {stat_words(test.stat)} {test.relation} {words(test.amount)}")
    if phrase.keyword:
        parts.append(f"with {words(phrase.keyword)}")
    if phrase.name:
        parts.append(f"named {quoted(phrase.name)}")
    return " ".join(part for part in parts if part)


def _quantifier(phrase: Phrase) -> str:
    if phrase.quantifier is Quantifier.ALL:
        is_person = phrase.noun in (Noun.PLAYER, Noun.OPPONENT)
        return "each" if phrase.every or is_person else ""
    if phrase.quantifier in (Quantifier.LEFTMOST, Quantifier.RIGHTMOST):
        return phrase.quantifier
    kind = {Quantifier.TARGET: " target", Quantifier.RANDOM: " random"}.get(phrase.quantifier, "")
    if phrase.up_to:
        count = "any number of" if phrase.count == MAX_NUMBER else f"up to {words(phrase.count)}"
        return count + kind
    if phrase.exactly:
        return f"exactly {words(phrase.count)}{kind}"
    return phrase.quantifier if phrase.count == 1 else words(phrase.count) + kind


def _noun(phrase: Phrase) -> str:
    noun = "garrison upgrade" if phrase.noun is Noun.GARRISON_UPGRADE else phrase.noun.lower()
    several = _quantifier(phrase) == "" or phrase.count != 1
    return _PLURALS.get(phrase.noun, f"{noun}s") if several else noun


# Amounts


@words.register
def _number(number: int) -> str:
    return str(number)


@words.register
def _variable(variable: Variable) -> str:
    if variable is Variable.X:
        return "X"
    return "the excess" if variable is Variable.EXCESS else variable.lower()


def base_amount(amount: v.Amount) -> str:
    """An amount where the grammar has `base_amount`, as after a sign."""
    is_base = isinstance(amount, int | Variable | v.ValueOf)
    return words(amount) if is_base else f"({words(amount)})"


def signed_amount(amount: v.Amount) -> str:
    """`+2`, `-X`."""
    if isinstance(amount, int):
        return f"{amount:+}"
    if isinstance(amount, v.Scaled) and (amount.times, amount.over) == (-1, 1):
        return f"-{base_amount(amount.amount)}"
    return f"+{base_amount(amount)}"


@words.register
def _value_of(value: v.ValueOf) -> str:
    return f"the {stat_words(value.stat) if value.stat else 'number'} of {words(value.subject)}"


@words.register
def _scaled(scaled: v.Scaled) -> str:
    inner = base_amount(scaled.amount)
    if scaled.over == 2:
        return f"half {inner} rounded up" if scaled.round_up else f"half {inner}"
    return f"twice {inner}"


@words.register
def _limited(limited: v.Limited) -> str:
    return f"{words(limited.amount)} limited to {limited.least}-{limited.most}"


# Conditions


@words.register
def _comparison(comparison: v.Comparison) -> str:
    return f"{words(comparison.left)} {comparison.relation} {words(comparison.right)}"


@words.register
def _is(condition: v.Is) -> str:
    verb = "is not" if condition.negated else "is"
    return f"{words(condition.subject)} {verb} {words(condition.position)}"
