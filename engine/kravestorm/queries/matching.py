"""Which things the words on a card refer to."""

from dataclasses import replace

from engine.kernel import CannotRule
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.queries import amounts, selection, values
from engine.kravestorm.state import Effect, Game, GameObject, PendingRoll, Player, Thing, Viewpoint
from engine.kravestorm.vocabulary import CardType, Position, Zone

_CARD_NOUNS = {
    v.Noun.KRAVER: {CardType.KRAVER},
    v.Noun.UPGRADE: v.UPGRADES,
    v.Noun.BARRIER: v.UPGRADES,
    v.Noun.GARRISON_UPGRADE: {CardType.GARRISON_UPGRADE},
    v.Noun.NEKTHERY: v.NEKTHERIES,
    v.Noun.UPGRADE_NEKTHERY: {CardType.NEKTHERY},
    v.Noun.CAPITAL_NEKTHERY: {CardType.CAPITAL_NEKTHERY},
    v.Noun.ALPHA_NEKTHERY: {CardType.ALPHA_NEKTHERY},
    v.Noun.PERMANENT: v.PERMANENTS,
    v.Noun.CAPITAL: {CardType.CAPITAL},
    v.Noun.ACTION: {CardType.ACTION},
    v.Noun.WHISPER: {CardType.WHISPER},
    v.Noun.CARD: set(CardType),
}
_EVENT_NOUNS: dict[v.Noun, tuple[type, ...]] = {
    v.Noun.ATTACK: (state.Attack,),
    v.Noun.ROLL: (PendingRoll,),
    v.Noun.EFFECT: (Effect,),
    v.Noun.EVENT: (state.Attack, PendingRoll, Effect),
}
_PLAYED = {v.Noun.ACTION: state.EffectKind.ACTION, v.Noun.WHISPER: state.EffectKind.WHISPER}
_ENDS = (v.Quantifier.LEFTMOST, v.Quantifier.RIGHTMOST)


def named(game: Game, view: Viewpoint, name: v.Named) -> list[Thing]:
    """What a fixed word means now, including objects that have since left their zone."""
    source, attack = view.source, game.attack
    match name:
        case v.Named.THIS:
            return [source] if source else []
        case v.Named.IT:
            return list(view.it) if view.it or view.has_named or not source else [source]
        case v.Named.YOU | v.Named.THE_CHOSEN_DECK:
            return [view.controller]
        case v.Named.YOUR_CAPITAL:
            return [view.controller.capital]
        case v.Named.THE_ATTACHED_CARD:
            return [source.host] if source and source.host else []
        case v.Named.THE_ACTIVE_PLAYER:
            return [game.active]
        case v.Named.THE_ROLL:
            rolls: list[Thing] = [event for event in game.stack if isinstance(event, PendingRoll)]
            return rolls[-1:]
        case v.Named.THE_ATTACK:
            return [attack] if attack and attack in game.stack else []
        case v.Named.THE_ATTACKER:
            return [attack.source] if attack else []
        case v.Named.THE_DEFENDER:
            return [attack.defender] if attack else []
        case v.Named.ITS_CONTROLLER:
            return _players_of(game, view, v.PlayerOf(v.Named.IT))
        case v.Named.ITS_OWNER:
            return _players_of(game, view, v.PlayerOf(v.Named.IT, owner=True))


def _players_of(game: Game, view: Viewpoint, words: v.PlayerOf) -> list[Thing]:
    things = matching(game, view, words.subject)
    players = (_owner_of(thing) if words.owner else _controller_of(view, thing) for thing in things)
    return list(dict.fromkeys(players))


def _controller_of(view: Viewpoint, thing: Thing) -> Player:
    now = amounts.in_play_as(view, thing) if isinstance(thing, GameObject) else thing
    return state.player_of(now)


def _owner_of(thing: Thing) -> Player:
    """What is pending belongs to the owner of its card."""
    if isinstance(thing, Player):
        return thing
    return (thing if isinstance(thing, GameObject) else thing.source).card.owner


def possible_owners(game: Game, view: Viewpoint, phrase: v.Phrase) -> list[Thing]:
    """For `in an opponent's hand`, the players of whom one is meant."""
    whose = phrase.whose
    if not isinstance(whose, v.Phrase) or whose.quantifier is not v.Quantifier.CHOSEN:
        return []
    return matching(game, view, whose)


def candidates(game: Game, view: Viewpoint, phrase: v.Phrase) -> tuple[list[Thing], str | None]:
    """What a phrase matches; and, if unknown cards might match too, a request to name them."""
    found, unknown = [], None
    for thing in _where_to_look(game, view, phrase):
        if not _fits_unseen(game, view, phrase, thing):
            continue
        if _needs_name(phrase, thing):
            unknown = _request_to_name(view, thing)
        elif _described(game, view, phrase, thing):
            found.append(thing)
    return _at_the_end(phrase, found), unknown


def matching(game: Game, view: Viewpoint, selector: v.Selector) -> list[Thing]:
    """Everything that a selector covers, or has been fixed to mean."""
    if selector in view.chosen:
        return list(view.chosen[selector])
    if isinstance(selector, v.Named):
        return named(game, view, selector)
    if isinstance(selector, v.That):
        return list(view.meant_by(selector.label))
    if isinstance(selector, v.PlayerOf):
        return _players_of(game, view, selector)
    found, unknown = candidates(game, view, selector)
    if unknown:
        raise CannotRule(unknown)
    return found


def covers(
    game: Game, view: Viewpoint, selector: v.Selector, thing: Thing, *, anywhere: bool = False
) -> bool:
    """Whether a selector covers one thing. `anywhere` waives "in play" where no zone is named."""
    if not isinstance(selector, v.Phrase) or selector in view.chosen:
        meant = matching(game, view, selector)
        if isinstance(selector, v.That):
            meant += [selection.followed(view, each) for each in meant]
        return thing in meant
    if selector.quantifier not in _ENDS:
        return matches(game, view, selector, thing, anywhere=anywhere)
    if not isinstance(thing, GameObject):
        return False
    line = thing.last_garrison if thing.became else thing.controller.garrison
    return thing in _at_the_end(selector, [k for k in line if matches(game, view, selector, k)])


def concerns(
    game: Game,
    view: Viewpoint,
    selector: v.Selector | None,
    thing: Thing,
    *,
    anywhere: bool = False,
) -> bool:
    """As `covers`, but None covers anything, and words for a player also cover their Capital."""
    if selector is None or covers(game, view, selector, thing, anywhere=anywhere):
        return True
    is_capital = isinstance(thing, GameObject) and thing.is_capital
    return is_capital and covers(game, view, selector, state.player_of(thing))


def matches(
    game: Game, view: Viewpoint, phrase: v.Phrase, thing: Thing, *, anywhere: bool = False
) -> bool:
    if isinstance(thing, GameObject):
        anywhere = anywhere or phrase.noun in _PLAYED
        is_there = _in_zone(thing, phrase.zone) if phrase.zone else thing.zone in v.IN_PLAY
        if not is_there and (phrase.zone or not anywhere):
            return False
    if not _fits_unseen(game, view, phrase, thing):
        return False
    if _needs_name(phrase, thing):
        raise CannotRule(_request_to_name(view, thing))
    return _described(game, view, phrase, thing)


def _in_zone(card: GameObject, zone: Zone) -> bool:
    on_kraver = card.host is not None and card.host.is_kraver
    return card.zone is zone or (zone is Zone.GARRISON and on_kraver)


def _where_to_look(game: Game, view: Viewpoint, phrase: v.Phrase) -> list[Thing]:
    players = game.clockwise_from(game.active)
    if phrase.noun in (v.Noun.PLAYER, v.Noun.OPPONENT):
        return list(players)
    if phrase.noun in _EVENT_NOUNS or (phrase.noun in _PLAYED and not phrase.zone):
        return [e for e in game.pending_events if e is not view and not e.negated]
    if phrase.zone is None or phrase.zone is Zone.GARRISON:
        in_play = (card for player in players for card in player.in_play())
        return [card for card in in_play if not phrase.zone or _in_zone(card, phrase.zone)]
    return [card for player in players for card in _as_offered(player, phrase.zone)]


def _as_offered(player: Player, zone: Zone) -> list[GameObject]:
    """An unordered pile is sorted, so that runs which differ only in its order can be merged."""
    cards = player.zones[zone]
    if zone not in (Zone.DISCARD, Zone.BURIED):
        return cards
    return sorted(cards, key=lambda card: (card.is_unknown, card.card.number))


def _fits_unseen(game: Game, view: Viewpoint, phrase: v.Phrase, thing: Thing) -> bool:
    """The part of a phrase that can be judged without looking at a card's face."""
    player = state.player_of(thing)
    if phrase.side is v.Side.FRIENDLY and player is not view.controller:
        return False
    if phrase.side is v.Side.ENEMY or phrase.noun is v.Noun.OPPONENT:
        # "Each opponent" is the specific statement that 30.3.3 makes room for.
        each = phrase.noun is v.Noun.OPPONENT and phrase.quantifier is v.Quantifier.ALL
        if player is view.controller or not (each or view.confined_to in (None, player)):
            return False
    if phrase.whose and player not in map(state.player_of, matching(game, view, phrase.whose)):
        return False
    return not (phrase.other and thing in _referred_to(view))


def out_of_reach(view: Viewpoint, phrase: v.Phrase, thing: Thing) -> bool:
    """Whether something is a bystander's, whom an attack's effects do not affect (30.3.3)."""
    each = phrase.noun in (v.Noun.PLAYER, v.Noun.OPPONENT) and phrase.quantifier is v.Quantifier.ALL
    if view.confined_to is None or each or phrase.whose:
        return False
    return state.player_of(thing) not in (view.controller, view.confined_to)


def _referred_to(view: Viewpoint) -> tuple[Thing | None, ...]:
    """What `other` leaves out: on a Kraver, itself (29.3.6); else also what was named last."""
    if view.source and view.source.is_kraver:
        return (view.source, view.controller)
    return (view.source, view.controller, *view.it)


def _needs_name(phrase: v.Phrase, thing: Thing) -> bool:
    if not isinstance(thing, GameObject) or not thing.is_unknown or phrase.noun not in _CARD_NOUNS:
        return False
    return phrase.describes


def _request_to_name(view: Viewpoint, thing: Thing) -> str:
    assert isinstance(thing, GameObject)
    return (
        f"{view} needs to know what is in {thing.controller}'s {thing.zone}, "
        "which holds unknown cards. Name them on the board."
    )


def _described(game: Game, view: Viewpoint, phrase: v.Phrase, thing: Thing) -> bool:
    if isinstance(thing, Player):
        if phrase.noun not in (v.Noun.PLAYER, v.Noun.OPPONENT):
            return False
    elif not isinstance(thing, GameObject):
        played = isinstance(thing, Effect) and thing.kind is _PLAYED.get(phrase.noun)
        if not (played or isinstance(thing, _EVENT_NOUNS.get(phrase.noun, ()))):
            return False
        # Its name, Species and cost are those of its card.
        return _described(game, view, replace(phrase, noun=v.Noun.CARD), thing.source)
    elif not _card_described(game, phrase, thing):
        return False
    return phrase.test is None or amounts.passes(game, view, phrase.test, thing)


def _card_described(game: Game, phrase: v.Phrase, card: GameObject) -> bool:
    printed = card.definition
    return (
        printed.type in _CARD_NOUNS.get(phrase.noun, ())
        and (phrase.noun is not v.Noun.BARRIER or printed.barrier)
        and (not phrase.name or phrase.name.casefold() == printed.name.casefold())
        and (not phrase.position or _is_in_position(card, phrase.position))
        and (not phrase.species or phrase.species.casefold() in map(str.casefold, printed.species))
        and (not phrase.keyword or values.has(game, card, phrase.keyword))
    )


def _is_in_position(card: GameObject, position: Position) -> bool:
    return card.position is position and card.zone in v.IN_PLAY and not card.is_capital


def _at_the_end(phrase: v.Phrase, found: list[Thing]) -> list[Thing]:
    """For `the leftmost` and `the rightmost`, keep just that Kraver of each Garrison."""
    if phrase.quantifier is v.Quantifier.TOP:
        raise CannotRule("Act on the top of a Deck first (reveal it, say), then read from `it`.")
    if phrase.quantifier not in _ENDS:
        return found
    inward = reversed(found) if phrase.quantifier is v.Quantifier.LEFTMOST else found
    ends = {state.player_of(thing): thing for thing in inward}
    return [thing for thing in found if thing in ends.values()]
