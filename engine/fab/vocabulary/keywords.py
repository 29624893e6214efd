"""What each ability keyword means (8.3), in the vocabulary of any other card text.

Those that change a rule, such as dominate and go again, are read where that rule is applied.
"""

from dataclasses import replace
from functools import lru_cache

from engine.fab import vocabulary as v
from engine.fab.vocabulary.phrases import Named, Pattern, Verb

RULES = {
    "battleworn": "8.3.2",
    "blade break": "8.3.3",
    "dominate": "8.3.4",
    "go again": "8.3.5",
    "arcane barrier": "8.3.8",
    "boost": "8.3.9",
    "temper": "8.3.10",
    "blood debt": "8.3.11",
    "phantasm": "8.3.13",
    "spellvoid": "8.3.15",
    "quell": "8.3.19",
    "ward": "8.3.20",
    "ephemeral": "8.3.21",
    "mirage": "8.3.25",
    "rune gate": "8.3.27",
    "crank": "8.3.29",
    "scrap": "8.3.32",
    "guardwell": "8.3.34",
    "watery grave": "8.3.41",
    "suspense": "8.3.42",
}
GO_AGAIN = v.Keyword("go again")
_THIS = Named.THIS
_DESTROY = v.Move("destroy", _THIS)


def _described(words: str, *qualifiers: v.InZone | v.Test | v.Detail) -> v.Description:
    return v.Description(tuple(frozenset(word.split("|")) for word in words.split()), qualifiers)


def _after_defending(then: v.Instruction) -> v.Triggered:
    return v.Triggered((Pattern(Verb.CHAIN_CLOSES),), then, v.Fits(_THIS, _described("defending")))


def _worn(amount: v.Amount = 1) -> v.Instruction:
    return v.Counters(amount, "-1 defense", _THIS)


def _prevention(kind: str | None, outcome: v.Prevent) -> v.Replacement:
    return v.Replacement(Pattern(Verb.DAMAGE, thing=Named.YOU, kind=kind), outcome)


_SIX = v.Test("power", ">=", 6)
_BIG_DEFENDER = _described("non-illusionist attack action", v.Detail("defending this"), _SIX)
_GRAVEYARD = Pattern(Verb.PUT, thing=_THIS, kind="graveyard")
_JUNK = v.Phrase(v.Quantifier.CHOSEN, _described("item|equipment", v.InZone("your", "graveyard")))
_GO_AGAIN = v.Lasting(_THIS, (v.Modifier(v.Trait.ABILITY, GO_AGAIN),))
_STEAM = v.Counters(1, "steam", _THIS, adding=False)
_ACTION_POINT = v.Asset("gain", 1, "action points")
_WORN_OUT = v.Comparison(v.StatOf("defense", _THIS), "=", 0)

_PLAIN: dict[str, list[v.Ability]] = {
    "battleworn": [_after_defending(_worn())],
    "blade break": [_after_defending(_DESTROY)],
    "temper": [_after_defending(v.Steps((_worn(), v.If(_WORN_OUT, _DESTROY))))],
    "guardwell": [_after_defending(_worn(v.StatOf("defense", _THIS)))],
    "blood debt": [
        v.Triggered(
            (Pattern(Verb.END_PHASE, Named.YOU),),
            v.Asset("lose", 1, "life"),
            during=v.Fits(_THIS, _described("face-up", v.InZone("your", "banished zone"))),
        )
    ],
    "phantasm": [v.Triggered((), _DESTROY, v.Exists(_BIG_DEFENDER))],
    "mirage": [
        v.Triggered(
            (),
            _DESTROY,
            v.Fits(Named.THE_ATTACK, _described("non-illusionist", _SIX)),
            during=v.Fits(_THIS, _described("defending")),
        )
    ],
    "ephemeral": [v.Replacement(_GRAVEYARD, v.Instead(v.Move("put", _THIS, "gone")))],
    "watery grave": [
        v.Triggered(
            (replace(_GRAVEYARD, riders=frozenset(["from the arena"])),),
            v.Do("turn face-down", _THIS),
        )
    ],
    "boost": [
        v.AdditionalCost(
            (v.Move("banish", v.TopCards(1, "your")),),
            optional=True,
            then=v.If(v.Fits(Named.IT, _described("mechanologist")), _GO_AGAIN),
            counts_as=(Verb.BOOST, _THIS),
        )
    ],
    "scrap": [
        v.AdditionalCost(
            (v.Move("banish", _JUNK),), optional=True, counts_as=(Verb.SCRAP, Named.IT)
        )
    ],
    "crank": [v.OnEntry(v.Steps((v.May(_STEAM), v.If(v.Done(), _ACTION_POINT))))],
    "suspense": [
        v.OnEntry(v.Counters(2, "suspense", _THIS)),
        v.Triggered(
            (Pattern(Verb.START_OF_TURN, Named.YOU),),
            v.Counters(1, "suspense", _THIS, adding=False),
        ),
        v.Triggered((), _DESTROY, v.Comparison(v.CountersOn("suspense", _THIS), "=", 0)),
    ],
}


def _numbered(name: str, amount: v.Amount) -> list[v.Ability]:
    pay, later = v.Asset("pay", amount), v.Delayed(Pattern(Verb.END_PHASE), _DESTROY)
    meanings: dict[str, v.Ability] = {
        "arcane barrier": _prevention("arcane", v.Prevent(amount, pay, optional=True)),
        "spellvoid": _prevention("arcane", v.Prevent(amount, _DESTROY, optional=True)),
        "quell": _prevention(None, v.Prevent(amount, pay, optional=True, afterwards=later)),
        "ward": _prevention(None, v.Prevent(amount, _DESTROY)),
    }
    return [meanings[name]] if name in meanings else []


@lru_cache(maxsize=4096)
def fixed(keyword: v.Keyword, amount: int) -> v.Keyword:
    """A granted keyword's number is worked out by the effect that grants it, not by its holder."""
    return replace(keyword, amount=amount)


@lru_cache(maxsize=4096)
def with_meaning(ability: v.Ability) -> tuple[v.Ability, ...]:
    """An ability and, if it is a keyword, those that it stands for."""
    if not isinstance(ability, v.Keyword):
        return (ability,)
    meant: list[v.Ability] = [ability]
    for each in _PLAIN.get(ability.name) or _numbered(ability.name, ability.amount):
        named = {"name": ability.name} if hasattr(each, "name") else {}
        meant.append(replace(each, cites=f"{RULES[ability.name]} {ability.cites}", **named))  # type: ignore[type-var]
    return tuple(meant)


@lru_cache(maxsize=4096)
def printed_abilities(definition: v.CardDefinition) -> tuple[v.Ability, ...]:
    return tuple(each for ability in definition.abilities for each in with_meaning(ability))
