"""Words for objects, amounts and conditions."""

from dataclasses import replace

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Link, Named, Noun, Phrase, Quantifier, Stat, Variable
from scenario_dsl.games.kravestorm.card_text import LINKS, POSSESSIONS, STATS
from scenario_dsl.games.kravestorm.wording.dispatch import words
from scenario_dsl.syntax import MAX_NUMBER

_STATS = {stat: text for text, stat in STATS.items()}
_LINKS = {link: text for text, link in LINKS.items()}
_POSSESSIONS = {quality: text for text, quality in POSSESSIONS.items()}
_POSSESSORS = (Named.THE_DEFENDER, Named.THE_ACTIVE_PLAYER, Named.ITS_CONTROLLER, Named.ITS_OWNER)
_PICKS = {Quantifier.CHOSEN: "", Quantifier.TARGET: " target", Quantifier.RANDOM: " random"}


def quoted(name: str) -> str:
    return f'"{name}"'


def stat_words(stat: Stat) -> str:
    return _STATS[stat]


@words.register
def _word(word: Named | v.Position | v.Keyword | v.Zone | v.Side) -> str:
    return word.lower()


def _a(text: str) -> str:
    return f"""{"an" if text.lstrip('"')[0].lower() in "aeiou" else "a"} {text}"""


# Objects


@words.register
def _that(that: v.That) -> str:
    pointer = "those" if that.several else "that"
    if that.nth:
        pointer = f"the {v.ORDINALS[that.nth - 1]}-named"
    if that.noun is None:
        return f"{pointer} {'ones' if that.several else 'one'}"
    return f"{pointer} {_noun(that.noun, that.several)}"


@words.register
def _player_of(player: v.PlayerOf) -> str:
    role = "owner" if player.owner else "controller"
    if _is_closed(player):
        return f"{words(player.subject)}'s {role}"
    return f"the {role} of {words(player.subject)}"


def _is_closed(selector: v.Selector) -> bool:
    """Whether no words can be added to its end, so that it needs no brackets inside a phrase."""
    if isinstance(selector, v.PlayerOf):
        return isinstance(selector.subject, v.That) and not selector.subject.several
    return not isinstance(selector, Phrase)


def _closed(selector: v.Selector) -> str:
    if _is_closed(selector):
        return words(selector)
    if isinstance(selector, Phrase) and words(selector).startswith("ready "):
        # After a bracket, that word would be the verb.
        qualities = (v.Position.READY, *selector.qualities)
        selector = replace(selector, position=None, qualities=qualities)
    return f"({words(selector)})"


def _player(player: v.Selector) -> str:
    """After `controlled by` or `chosen by`."""
    if not isinstance(player, Phrase):
        return _closed(player)
    which = {Quantifier.ALL: "each", Quantifier.TARGET: "target", Quantifier.CHOSEN: "a"}
    simple = Phrase(player.noun, player.quantifier, label=player.label)
    is_person = player.noun in v.PLAYER_NOUNS and player.quantifier in which
    if not is_person or vars(player) != vars(simple):
        return _closed(player)
    if player.quantifier is Quantifier.CHOSEN:
        return _a(player.noun)
    return f"{which[player.quantifier]} {player.noun}"


def owner_words(whose: v.Selector | None) -> str:
    """What stands before a zone: `your`, `target opponent's` or, for anybody, `a`."""
    if whose is None:
        return "a"
    if whose is Named.YOU:
        return "your"
    if isinstance(whose, Named) and whose not in _POSSESSORS:
        return f"({words(whose)})'s"
    return f"{_player(whose)}'s"


@words.register
def _phrase(phrase: Phrase) -> str:
    if phrase.quantifier is Quantifier.TOP:
        cards = "card" if phrase.count == 1 else f"{_count(phrase.count)} cards"
        return f"the top {cards} of {owner_words(phrase.whose)} deck"
    if phrase.species and phrase.noun in v.PENDING_NOUNS:
        qualities = (v.OfSpecies(phrase.species), *phrase.qualities)
        phrase = replace(phrase, species=None, qualities=qualities)
    quantifier = _quantifier(phrase)
    is_another = phrase.other and quantifier in ("a", "target")
    parts = ["other"] if phrase.other and not is_another else []
    parts += [words(word) for word in (phrase.side, phrase.position) if word]
    parts += [_adjective(quality) for quality in phrase.qualities if v.is_adjective(quality)]
    parts += [quoted(phrase.species)] if phrase.species else []
    several = not quantifier or phrase.count != 1
    parts.append(" or ".join(_noun(noun, several) for noun in phrase.nouns))
    described = " ".join((*parts, *_after_the_noun(phrase, several)))
    if is_another:
        return f"another{_PICKS[phrase.quantifier]} {described}"
    return _a(described) if quantifier == "a" else f"{quantifier} {described}".lstrip()


def _quantifier(phrase: Phrase) -> str:
    if phrase.quantifier is Quantifier.ALL:
        return "each" if phrase.every else ""
    count = _count(phrase.count)
    if phrase.quantifier in v.ENDS:
        return phrase.quantifier if phrase.count == 1 else f"{phrase.quantifier} {count}"
    pick = _PICKS[phrase.quantifier]
    if phrase.up_to:
        return f"any number of{pick}" if phrase.count == MAX_NUMBER else f"up to {count}{pick}"
    if phrase.exactly:
        return f"exactly {count}{pick}"
    return phrase.quantifier if phrase.count == 1 else count + pick


def _count(count: v.Amount) -> str:
    is_plain = count is Variable.X or (isinstance(count, int) and count >= 0)
    return words(count) if is_plain else f"({words(count)})"


def _noun(noun: Noun, several: bool = False) -> str:
    word = "garrison upgrade" if noun is Noun.GARRISON_UPGRADE else noun.lower()
    if not several or word.endswith("ethos"):
        return word
    return f"{word.removesuffix('y')}ies" if word.endswith("nekthery") else f"{word}s"


def _after_the_noun(phrase: Phrase, several: bool) -> list[str]:
    parts = []
    if phrase.zone:
        parts.append(f"in {owner_words(phrase.whose)} {words(phrase.zone)}")
    elif phrase.whose:
        parts.append(f"controlled by {_player(phrase.whose)}")
    fields = (phrase.test, phrase.keyword, v.Called(phrase.name) if phrase.name else None)
    rest = [quality for quality in phrase.qualities if not v.is_adjective(quality)]
    link = [_quality(rest.pop())] if rest and v.is_a_link(rest[-1]) else []
    parts += [_clause(quality, several) for quality in (*fields, *rest) if quality]
    if phrase.chooser:
        parts.append(f"chosen by {_player(phrase.chooser)}")
    return parts + link


# Qualities


def _adjective(quality: v.Quality) -> str:
    parts = quality.parts if isinstance(quality, v.AnyOf) else (quality,)
    return " or ".join(map(_quality, parts))


def _feature(quality: v.Quality) -> str | None:
    """What follows `with` or `has`, if it is something that is had."""
    match quality:
        case v.Test(stat, relation, amount):
            return f"{stat_words(stat)} {relation} {base_amount(amount)}"
        case v.Extreme(stat, highest):
            return _extreme(stat, highest)
        case v.Keyword():
            return words(quality)
        case v.Role() | v.Ethos():
            return _POSSESSIONS.get(quality)
    return None


def _extreme(stat: Stat, highest: bool) -> str:
    return f"the {'highest' if highest else 'lowest'} {stat_words(stat)}"


def _clause(quality: v.Quality, several: bool) -> str:
    is_had = _feature(quality.inner if isinstance(quality, v.Not) else quality)
    if is_had or isinstance(quality, v.Called | v.ThisWay | v.Such):
        return _quality(quality)
    inner = quality.inner if isinstance(quality, v.Not) else quality
    is_open = isinstance(inner, v.Linked)
    that_is = "that are" if several else "that is"
    return f"{that_is} ({_quality(quality)})" if is_open else f"{that_is} {_quality(quality)}"


def _quality(quality: v.Quality) -> str:
    """As after `is`."""
    if feature := _feature(quality):
        return f"with {feature}"
    match quality:
        case Noun():
            return _a(_noun(quality))
        case v.OfSpecies(species):
            return _a(quoted(species))
        case v.Called(name):
            return f"named {quoted(name)}"
        case v.Linked(link, other):
            return f"{_LINKS[link]} {words(other)}"
        case v.ThisWay(deed):
            return f"{deed.lower()} this way"
        case v.Such(condition):
            return f"such that ({words(condition)})"
        case v.Not(v.Linked(Link.AMONG, other)):
            return f"other than {words(other)}"
        case v.Not(inner):
            return f"without {had}" if (had := _feature(inner)) else f"not {_quality(inner)}"
        case v.AllOf(parts) | v.AnyOf(parts):
            return f"({_joined(quality, [_fenced(_quality(part), part) for part in parts])})"
    return str(quality).lower()


def _fenced(text: str, part: object) -> str:
    """Brackets where "or a kraver" could be taken for more nouns of the phrase before it."""
    is_open = any(isinstance(piece, v.Linked) for piece in (part, getattr(part, "inner", None)))
    return f"({text})" if is_open else text


def _joined(joint: v.AllOf | v.AnyOf, parts: list[str]) -> str:
    return (" and " if isinstance(joint, v.AllOf) else " or ").join(parts)


# Amounts


@words.register
def _number(number: int) -> str:
    return str(number) if number >= 0 else f"minus {-number}"


@words.register
def _variable(variable: Variable) -> str:
    if variable is Variable.X:
        return "X"
    return "the excess" if variable is Variable.EXCESS else variable.lower()


def base_amount(amount: v.Amount) -> str:
    """An amount to whose end no words can be added, as after a sign."""
    if isinstance(amount, v.ValueOf):
        is_plain = amount.stat is not None and _is_closed(amount.subject)
    else:
        is_plain = isinstance(amount, int | Variable) and not v.positive(amount)
    return words(amount) if is_plain else f"({words(amount)})"


def signed_amount(amount: v.Amount) -> str:
    """`+2`, `-X`."""
    less = v.positive(amount)
    return f"-{base_amount(less)}" if less else f"+{base_amount(amount)}"


@words.register
def _value_of(value: v.ValueOf) -> str:
    return f"the {stat_words(value.stat) if value.stat else 'number'} of {words(value.subject)}"


@words.register
def _greatest(greatest: v.Greatest) -> str:
    return f"{_extreme(greatest.stat, greatest.highest)} among {words(greatest.subject)}"


@words.register
def _variety(variety: v.Variety) -> str:
    return f"the number of different {variety.trait.lower()} among {words(variety.subject)}"


def _factor(amount: v.Amount) -> str:
    """The last part of a product, after which nothing could be taken for more of it."""
    return words(amount) if isinstance(amount, v.ValueOf | v.Greatest) else base_amount(amount)


@words.register
def _scaled(scaled: v.Scaled) -> str:
    if scaled.times == -1:
        return f"minus {_term(scaled.amount)}"
    rounding = " rounded up" if scaled.round_up else ""
    if scaled.over == 2:
        return f"half {_factor(scaled.amount)}{rounding}"
    return f"{base_amount(scaled.amount)} divided by {scaled.over}{rounding}"


@words.register
def _times(product: v.Times) -> str:
    each, count = product.each, product.count
    if isinstance(count, v.ValueOf) and count.stat is None:
        return f"{base_amount(each)} times {words(count)}"
    if each == 2:
        return f"twice {_factor(count)}"
    return f"{base_amount(each)} multiplied by {_factor(count)}"


def _term(amount: v.Amount) -> str:
    return base_amount(amount) if isinstance(amount, v.Total | v.Limited) else words(amount)


@words.register
def _total(total: v.Total) -> str:
    terms = (words(part) if v.positive(part) else f"plus {_term(part)}" for part in total.parts)
    return " ".join(terms).removeprefix("plus ")


@words.register
def _limited(limited: v.Limited) -> str:
    amount = limited.amount
    inner = base_amount(amount) if isinstance(amount, v.Limited) else words(amount)
    return f"{inner} limited to {limited.least}-{limited.most}"


# Conditions


@words.register
def _comparison(comparison: v.Comparison) -> str:
    return f"{words(comparison.left)} {comparison.relation} {words(comparison.right)}"


@words.register
def _is(condition: v.Is) -> str:
    return _said_of(condition.subject, "not " if condition.negated else "", condition.position)


@words.register
def _fits(condition: v.Fits) -> str:
    if feature := _feature(condition.quality):
        return f"{words(condition.subject)} has {feature}"
    return _said_of(condition.subject, "", condition.quality)


def _said_of(subject: v.Selector, negation: str, quality: v.Quality) -> str:
    said = _quality(quality)
    # Without brackets, `is not` says that none of them is so.
    said = f"({said})" if said.startswith("not ") else said
    is_plural = isinstance(subject, v.That) and subject.several
    return f"{words(subject)} {'are' if is_plural else 'is'} {negation}{said}"


@words.register
def _during(during: v.During) -> str:
    time = "play phase" if during.phases == v.PLAY_PHASES else "turn"
    if len(during.phases) == 1:
        time = during.phases[0].lower()
    if during.whose is None:
        return f"it is the {time}"
    if during.whose is Named.YOU or v.is_plain(during.whose, Noun.OPPONENT):
        return f"it is {owner_words(during.whose)} {time}"
    return f"it is the {time} of {words(during.whose)}"


@words.register
def _not(condition: v.Not) -> str:
    inner = condition.inner
    if isinstance(inner, v.Fits) and not getattr(inner.subject, "every", False):
        is_plain = not (_feature(inner.quality) or isinstance(inner.quality, v.Not))
        if is_plain:
            return _said_of(inner.subject, "not ", inner.quality)
    return f"not ({words(inner)})"


@words.register
def _both_or_either(condition: v.AllOf | v.AnyOf) -> str:
    return _joined(condition, [_operand(part) for part in condition.parts])


def _operand(condition: v.Condition) -> str:
    """Brackets where it is itself joined, or where its "or" and first word would make a keyword."""
    text = words(condition)
    opens_with_a_noun = text.startswith(tuple(_noun(noun)[:-1] for noun in Noun))
    return f"({text})" if opens_with_a_noun or isinstance(condition, v.AllOf | v.AnyOf) else text
