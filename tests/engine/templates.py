"""Random text. Each <word> is filled with one of its alternatives, which " / " parts.

`3* ` weights an alternative, and in a card `//` starts a new line.
"""

import re

from scenario_dsl import loads


def _weighted(alternatives):
    for alternative in re.split(r" /(?= )", f" {alternatives}"):
        weight, text = re.fullmatch(r" *(?:(\d+)\*)? ?(.*)", alternative).groups()
        yield from [text] * int(weight or 1)


def choices_of(words):
    return {word: list(_weighted(alternatives)) for word, alternatives in words.items()}


def fill(rng, template, choices):
    def word(match):
        return fill(rng, rng.choice(choices[match[1]]), choices)

    return re.sub(r"<(\w+)>", word, template)


def card(rng, game, name, template, choices):
    """Some sentences mean nothing ("the roll gets +1 cost"), and the language turns those down."""
    for _ in range(200):
        text = f'card "{name}": ' + re.sub(" +", " ", fill(rng, template, choices))
        text = re.sub(" ?// ", "\n  ", text)
        if not loads(f"game {game}\n{text}\nplayer Ana\nplayer Ben")[0].error:
            return text
    raise AssertionError(f"The language accepts no card like this:\n{text}")


def some(rng, names, least, most):
    """The entries of a row of the board."""
    chosen = rng.choices(names, k=rng.randint(least, most))
    return ", ".join(f'"{name}"' for name in chosen) or "empty"
