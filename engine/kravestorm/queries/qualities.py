"""Whether one thing is what a phrase or a condition requires it to be."""

from collections.abc import Sequence

from engine.kernel import CannotRule, Undetermined, holds_between
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Question
from engine.kravestorm.queries import amounts, matching, values
from engine.kravestorm.state import Effect, EffectKind, Game, GameObject, Player, Thing, Viewpoint
from engine.kravestorm.vocabulary import CardType, Ethos, Keyword, Noun, Stat
from engine.kravestorm.vocabulary.trees import Link, Role

_CARD_NOUNS = {
    Noun.KRAVER: {CardType.KRAVER},
    Noun.UPGRADE: v.UPGRADES,
    Noun.BARRIER: v.UPGRADES,
    Noun.GARRISON_UPGRADE: {CardType.GARRISON_UPGRADE},
    Noun.NEKTHERY: v.NEKTHERIES,
    Noun.UPGRADE_NEKTHERY: {CardType.NEKTHERY},
    Noun.CAPITAL_NEKTHERY: {CardType.CAPITAL_NEKTHERY},
    Noun.ALPHA_NEKTHERY: {CardType.ALPHA_NEKTHERY},
    Noun.PERMANENT: v.PERMANENTS,
    Noun.CAPITAL: {CardType.CAPITAL},
    Noun.ACTION: {CardType.ACTION},
    Noun.WHISPER: {CardType.WHISPER},
    Noun.CARD: set(CardType),
}
_TRIGGERED = {EffectKind.TRIGGERED, EffectKind.DELAYED, *state.ETHOS_KINDS}
#: 3.2.5 lists a Gamma's effect apart from an activated ability's.
_EFFECT_NOUNS = {
    Noun.EFFECT: set(EffectKind),
    Noun.ACTION: {EffectKind.ACTION},
    Noun.WHISPER: {EffectKind.WHISPER},
    Noun.GAMMA: {EffectKind.GAMMA},
    Noun.DEPLOYMENT_ETHOS: {EffectKind.DEPLOYMENT_ETHOS},
    Noun.ACTIVATED_EFFECT: {EffectKind.ACTIVATED},
    Noun.TRIGGERED_EFFECT: _TRIGGERED,
}
#: On a Kraver, these come from a Permanent Ethos (16.3).
_STANDING = (EffectKind.ACTIVATED, EffectKind.TRIGGERED)
_PERMANENT_ETHOS = (v.Activated, v.Continuous, v.Triggered, v.Replacement)
#: The endings of a plural, and of its singular.
_PLURALS = (
    *(("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f")),
    *(("ves", "fe"), ("i", "us"), ("ae", "a"), ("men", "man")),
)


def is_a(noun: Noun, view: Viewpoint, thing: Thing) -> bool:
    match thing:
        case GameObject(definition=printed):
            is_of_type = printed.type in _CARD_NOUNS.get(noun, ())
            return is_of_type and (noun is not Noun.BARRIER or printed.barrier)
        case Player():
            return noun is Noun.PLAYER or (noun is Noun.OPPONENT and thing is not view.controller)
        case _ if noun is Noun.EVENT:
            return True
        case Effect() if noun is Noun.RESPONSE:
            return thing.response
        case Effect(kind=kind) if noun is Noun.ETHOS:
            return kind in state.ETHOS_KINDS or (kind in _STANDING and thing.source.is_kraver)
        case Effect(kind=kind):
            return kind in _EFFECT_NOUNS.get(noun, ())
    return noun is (Noun.ATTACK if isinstance(thing, state.Attack) else Noun.ROLL)


def card_of(thing: Thing) -> GameObject:
    """A player's values are their Capital's; what is pending has the name and cost of its card."""
    card = state.capital_for(thing)
    return card if isinstance(card, GameObject) else card.source


def has(game: Game, view: Viewpoint, quality: v.Quality, thing: Thing) -> bool:
    card = card_of(thing)
    match quality:
        case v.Side():
            return is_on(quality, view, thing)
        case v.Position():
            is_turned = card is thing and card.zone in v.IN_PLAY and not card.is_capital
            return is_turned and card.position is quality
        case Noun():
            is_player = isinstance(thing, Player) or (card is thing and card.is_capital)
            both = (card, card.controller) if is_player else (thing,)
            return any(is_a(quality, view, each) for each in both)
        case Keyword():
            return card is thing and values.has(game, card, quality)
        case Ethos():
            return card is thing and card.is_kraver and _has_ethos(game, card, quality)
        case v.OfSpecies(species):
            return _is_of(card, species)
        case v.Called(name):
            return name.casefold() == card.definition.name.casefold()
        case v.Test():
            return _passes(game, view, quality, thing)
        case Role():
            return _has_role(game, quality, thing)
        case v.Linked():
            return _is_linked(game, view, quality, thing)
        case v.ThisWay(deed):
            return any(card in view.forms_of(done) for done in view.deeds.get(deed, ()))
        case v.Such(condition):
            try:
                return amounts.holds(game, view, condition)
            except Undetermined:
                return False
        case v.Not(inner):
            return not has(game, view, inner, thing)
        case v.AllOf(parts):
            return all(has(game, view, part, thing) for part in parts)
        case v.AnyOf(parts):
            return any(has(game, view, part, thing) for part in parts)
        case v.Extreme():  # It takes all the rivals to tell, which `matching` has.
            return measure(game, thing, quality.stat) is not None


def is_on(side: v.Side, view: Viewpoint, thing: Thing) -> bool:
    player = state.player_of(thing)
    if side is v.Side.FRIENDLY:
        return player is view.controller
    return player is not view.controller and view.confined_to in (None, player)


def _singulars(species: str) -> set[str]:
    word = species.casefold()
    return {word.removesuffix(many) + one for many, one in _PLURALS if word.endswith(many)}


def _is_of(card: GameObject, species: str) -> bool:
    return any(_singulars(species) & _singulars(own) for own in card.definition.species)


def variety(view: Viewpoint, trait: v.Trait, things: Sequence[Thing]) -> int:
    """How many different Species, names or types there are among some things."""
    cards = [card_of(thing) for thing in things]
    if unknown := [card for card in cards if card.is_unknown]:
        raise CannotRule(matching.request_to_name(view, unknown[0]))
    printed = [card.definition for card in cards]
    match trait:
        case v.Trait.SPECIES:
            return len({species.casefold() for card in printed for species in card.species})
        case v.Trait.NAME:
            return len({card.name.casefold() for card in printed})
        case v.Trait.TYPE:
            return len(set(map(_type_of, cards)))


def _type_of(card: GameObject) -> CardType:
    """The kinds of Upgrade are subtypes (7.2.3)."""
    return CardType.UPGRADE if card.is_upgrade else card.definition.type


def category_of(game: Game, kraver: GameObject, keyword: Keyword) -> Ethos | None:
    """The category of an Ethos keyword, if the Kraver has it. A printed one decides (16.1.6)."""
    if not values.has(game, kraver, keyword):
        return None
    for printed in kraver.definition.text(v.EthosKeyword):
        if printed.keyword is keyword:
            return printed.category
    if keyword is Keyword.MARTYR:
        return Ethos.DEFENSE
    if keyword is Keyword.PERSISTENT or game.reads_otherwise(Question.COMBAT_KEYWORD_CATEGORY):
        return Ethos.PERMANENT
    return Ethos.ATTACK


def _has_ethos(game: Game, kraver: GameObject, category: Ethos) -> bool:
    is_standing = any(values.texts(game, kraver, kind) for kind in _PERMANENT_ETHOS)
    if values.ethos(game, kraver, category) or (category is Ethos.PERMANENT and is_standing):
        return True
    kraver.definition.require_read()
    keywords = (keyword for keyword in Keyword if keyword not in v.SOMA)
    return any(category_of(game, kraver, keyword) is category for keyword in keywords)


def measure(game: Game, thing: Thing, stat: Stat) -> int | None:
    """A value for a test, if the thing has it."""
    card = card_of(thing)
    lacks_hp = stat in (Stat.HP, Stat.MAX_HP, Stat.MISSING_HP) and not card.has_hp
    if lacks_hp or not values.has_value(card if isinstance(thing, Player) else thing, stat):
        return None
    return amounts.value(game, card, stat)


def _passes(game: Game, view: Viewpoint, test: v.Test, thing: Thing) -> bool:
    if (value := measure(game, thing, test.stat)) is None:
        return False
    try:
        return holds_between(value, test.relation, amounts.amount(game, view, test.amount))
    except Undetermined:
        return False


def _line(card: GameObject) -> Sequence[GameObject]:
    """The Garrison that a Kraver stands in or, as it was then, that it has left."""
    return card.last_garrison if card.became else card.controller.garrison


def _has_role(game: Game, role: Role, thing: Thing) -> bool:
    card, attack = card_of(thing), game.attack
    if role is Role.SINGLE_TARGET:
        return isinstance(thing, Effect) and len(thing.targets) == 1
    if not isinstance(thing, GameObject | Player):
        return False
    match role:
        case Role.ATTACKING:
            return attack is not None and thing in (attack.source, attack.controller)
        case Role.DEFENDING:
            stands = card.is_capital or card in _line(card)
            return attack is not None and stands and card.controller is attack.defender
        case Role.DAMAGED:
            return bool(measure(game, card, Stat.MISSING_HP))
        case Role.WITH_HP:
            return card.has_hp or card.is_kraver
        case Role.WITH_SOMA:
            return any(values.has(game, card, soma) for soma in sorted(v.SOMA))
        case Role.DIFFERENT_NAMES:  # That is for the whole pick to be, which `selection` sees to.
            return True
        case Role.FLIPPED:
            return card.flipped
        case Role.LEFTMOST:
            return card in _line(card)[:1]
        case Role.RIGHTMOST:
            return card in _line(card)[-1:]


def _is_linked(game: Game, view: Viewpoint, linked: v.Linked, thing: Thing) -> bool:
    def is_other(candidate: Thing) -> bool:
        return matching.concerns(game, view, linked.other, state.capital_for(candidate))

    card = card_of(thing)
    match linked.link:
        case Link.AMONG:
            named = matching.matching(game, view, linked.other)
            forms = (state.capital_for(form) for one in named for form in view.forms_of(one))
            return state.capital_for(thing) in forms
        case Link.ADJACENT | Link.LEFT_OF | Link.RIGHT_OF:
            others = _cards(game, view, linked.other) if card is thing else []
            return any(_stands(linked.link, card, other) for other in others)
        case Link.ATTACHED_TO:
            return card is thing and card.host is not None and is_other(card.host)
        case Link.BEARING:
            return any(map(is_other, card.last_upgrades if card.became else game.upgrades_on(card)))
        case Link.OWNED_BY:
            return is_other(card.card.owner)
        case Link.SHARING_A_SPECIES | Link.SHARING_A_NAME | Link.SHARING_A_TYPE:
            others = _cards(game, view, linked.other)
            return any(_shares(view, linked.link, card, other) for other in others)
        case Link.FROM:
            if isinstance(thing, GameObject | Player):
                return False
            origins = (card, thing.controller)
            return any(matching.covers(game, view, linked.other, o, anywhere=True) for o in origins)
        case Link.TARGETING:
            return isinstance(thing, Effect) and any(map(is_other, thing.targets))
        case Link.AGAINST:
            return isinstance(thing, state.Attack) and is_other(thing.defender)


def _cards(game: Game, view: Viewpoint, selector: v.Selector) -> list[GameObject]:
    things = matching.matching(game, view, selector)
    cards = [amounts.in_play_as(view, card_of(thing)) for thing in things]
    return [card for card in cards if not (card.became and game.being_derived)]


def _stands(link: Link, card: GameObject, other: GameObject) -> bool:
    line = _line(other if other.became and not card.became else card)
    if card not in line or other not in line:
        return False
    distance = line.index(card) - line.index(other)
    if link is Link.ADJACENT:
        return abs(distance) == 1
    return distance < 0 if link is Link.LEFT_OF else distance > 0


def _shares(view: Viewpoint, link: Link, card: GameObject, other: GameObject) -> bool:
    if other.is_unknown:
        raise CannotRule(matching.request_to_name(view, other))
    if link is Link.SHARING_A_SPECIES:
        return any(_is_of(card, species) for species in other.definition.species)
    if link is Link.SHARING_A_NAME:
        return card.definition.name.casefold() == other.definition.name.casefold()
    return _type_of(card) is _type_of(other)
