"""Which things the words on a card refer to."""

from contextlib import nullcontext
from dataclasses import replace

from engine.kernel import CannotRule
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.queries import amounts, qualities
from engine.kravestorm.state import Game, GameObject, PendingRoll, Player, Thing, Viewpoint
from engine.kravestorm.vocabulary import Zone

_PLAYED = (v.Noun.ACTION, v.Noun.WHISPER)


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
            unknown = request_to_name(view, thing)
        elif _described(game, view, phrase, thing):
            found.append(thing)
    return _at_the_end(game, view, phrase, _most_extreme(game, phrase, found)), unknown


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
            meant = [form for each in meant for form in view.forms_of(each)]
        return thing in meant
    if selector.quantifier not in v.ENDS:
        return matches(game, view, selector, thing, anywhere=anywhere)
    if not isinstance(thing, GameObject):
        return False
    line = thing.last_garrison if thing.became else thing.controller.garrison
    fitting: list[Thing] = [k for k in line if matches(game, view, selector, k)]
    return thing in _at_the_end(game, view, selector, fitting)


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
        played = (noun for noun in phrase.nouns if noun in _PLAYED)
        is_played = any(thing.is_unknown or qualities.is_a(noun, view, thing) for noun in played)
        anywhere = anywhere or is_played or bool(phrase.origins)
        is_there = _in_zone(thing, phrase.zone) if phrase.zone else thing.zone in v.IN_PLAY
        if not is_there and (phrase.zone or not anywhere):
            return False
    if not _fits_unseen(game, view, phrase, thing):
        return False
    if _needs_name(phrase, thing):
        raise CannotRule(request_to_name(view, thing))
    return _described(game, view, phrase, thing) and _has_no_better(game, view, phrase, thing)


def _in_zone(card: GameObject, zone: Zone) -> bool:
    on_kraver = card.host is not None and card.host.is_kraver
    return card.zone is zone or (zone is Zone.GARRISON and on_kraver)


def _where_to_look(game: Game, view: Viewpoint, phrase: v.Phrase) -> list[Thing]:
    if phrase.origins and not phrase.zone:
        return _named_before(game, view, phrase)
    players = game.clockwise_from(game.active)
    pending = v.PENDING_NOUNS if phrase.zone else (*v.PENDING_NOUNS, *_PLAYED)
    things: list[Thing] = []
    if any(noun not in (*pending, *v.PLAYER_NOUNS) for noun in phrase.nouns):
        things += _cards_in(players, phrase.zone) + _last_attached(game, view, phrase)
    if any(noun in v.PLAYER_NOUNS for noun in phrase.nouns):
        things += players
    if any(noun in pending for noun in phrase.nouns):
        things += [e for e in game.pending_events if e is not view and not e.negated]
    return things


def _named_before(game: Game, view: Viewpoint, phrase: v.Phrase) -> list[Thing]:
    """Those that the effect has done something to, or that are left of an earlier phrase's."""
    things: list[Thing] = []
    for origin in phrase.origins:
        if isinstance(origin, v.ThisWay):
            things += view.deeds.get(origin.deed, ())
        else:
            named = matching(game, view, origin.other)
            is_done_to = isinstance(origin.other, v.Phrase) and origin.other.origins
            things += [t for t in named if is_done_to or not getattr(t, "became", None)]
    return list(dict.fromkeys(as_wanted(phrase, thing) for thing in things))


def as_wanted(phrase: v.Phrase, thing: Thing) -> Thing:
    """A player and their Capital each stand for the other, where only the other will do."""
    wants_player = any(noun in v.PLAYER_NOUNS for noun in phrase.nouns)
    wants_capital = v.Noun.CAPITAL in phrase.nouns
    if isinstance(thing, Player) and wants_capital and not wants_player:
        return thing.capital
    is_capital = isinstance(thing, GameObject) and thing.is_capital
    return state.player_of(thing) if is_capital and wants_player and not wants_capital else thing


def _cards_in(players: list[Player], zone: Zone | None) -> list[GameObject]:
    if zone is None or zone is Zone.GARRISON:
        in_play = (card for player in players for card in player.in_play())
        return [card for card in in_play if not zone or _in_zone(card, zone)]
    return [card for player in players for card in _as_offered(player, zone)]


def _last_attached(game: Game, view: Viewpoint, phrase: v.Phrase) -> list[GameObject]:
    """The Upgrades that were `attached to` a card as it left play (28.3.8)."""
    links = (quality for quality in phrase.qualities if isinstance(quality, v.Linked))
    hosts = (link.other for link in links if link.link is v.Link.ATTACHED_TO)
    things = (thing for host in hosts for thing in matching(game, view, host))
    left = (thing for thing in things if isinstance(thing, GameObject) and not game.being_derived)
    return [upgrade for host in left for upgrade in host.last_upgrades if upgrade.became]


def _as_offered(player: Player, zone: Zone) -> list[GameObject]:
    """An unordered pile is sorted, so that runs which differ only in its order can be merged."""
    cards = player.zones[zone]
    if zone not in (Zone.DISCARD, Zone.BURIED):
        return cards
    return sorted(cards, key=lambda card: (card.is_unknown, card.card.number))


def _fits_unseen(game: Game, view: Viewpoint, phrase: v.Phrase, thing: Thing) -> bool:
    """The part of a phrase that can be judged without looking at a card's face."""
    player = state.player_of(thing)
    if phrase.side and not qualities.is_on(phrase.side, view, thing):
        return False
    one_opponent = isinstance(thing, Player) and v.Noun.PLAYER not in phrase.nouns
    if one_opponent and not _is_everyone(phrase) and view.confined_to not in (None, player):
        return False
    if phrase.whose and player not in map(state.player_of, matching(game, view, phrase.whose)):
        return False
    if phrase.other and thing in _referred_to(view):
        return False
    unseen = (quality for quality in phrase.qualities if not v.is_on_the_face(quality))
    return all(qualities.has(game, view, quality, thing) for quality in unseen)


def _is_everyone(phrase: v.Phrase) -> bool:
    """“Each opponent” is the specific statement that 30.3.3 makes room for."""
    return phrase.noun in v.PLAYER_NOUNS and phrase.quantifier is v.Quantifier.ALL


def out_of_reach(view: Viewpoint, phrase: v.Phrase, thing: Thing) -> bool:
    """Whether something is a bystander's, whom an attack's effects do not affect (30.3.3)."""
    if view.confined_to is None or _is_everyone(phrase) or phrase.whose or phrase.origins:
        return False
    return state.player_of(thing) not in (view.controller, view.confined_to)


def _referred_to(view: Viewpoint) -> tuple[Thing | None, ...]:
    """What `other` leaves out: on a Kraver, itself (29.3.6); else also what was named last."""
    if view.source and view.source.is_kraver:
        return (view.source, view.controller)
    return (view.source, view.controller, *view.it)


def _needs_name(phrase: v.Phrase, thing: Thing) -> bool:
    if not isinstance(thing, GameObject) or not thing.is_unknown:
        return False
    of_cards = any(noun not in (*v.PENDING_NOUNS, *v.PLAYER_NOUNS) for noun in phrase.nouns)
    return of_cards and phrase.describes


def request_to_name(view: Viewpoint, thing: Thing) -> str:
    assert isinstance(thing, GameObject)
    return (
        f"{view} needs to know what is in {thing.controller}'s {thing.zone}, "
        "which holds unknown cards. Name them on the board."
    )


def _described(game: Game, view: Viewpoint, phrase: v.Phrase, thing: Thing) -> bool:
    if not any(qualities.is_a(noun, view, thing) for noun in phrase.nouns):
        return False
    with view.binding(phrase, thing) if phrase.label else nullcontext():
        return all(qualities.has(game, view, quality, thing) for quality in phrase.requirements)


def _extreme(phrase: v.Phrase) -> v.Extreme | None:
    return next((quality for quality in phrase.qualities if isinstance(quality, v.Extreme)), None)


def _most_extreme(game: Game, phrase: v.Phrase, found: list[Thing]) -> list[Thing]:
    """For `with the lowest hp`, keep all that are tied for it."""
    if not (extreme := _extreme(phrase)) or not found:
        return found
    measures = {thing: qualities.measure(game, thing, extreme.stat) or 0 for thing in found}
    best = max(measures.values()) if extreme.highest else min(measures.values())
    return [thing for thing in found if measures[thing] == best]


def _has_no_better(game: Game, view: Viewpoint, phrase: v.Phrase, thing: Thing) -> bool:
    if not _extreme(phrase):
        return True
    rivals, unknown = candidates(game, view, replace(phrase, quantifier=v.Quantifier.ALL))
    if unknown:
        raise CannotRule(unknown)
    return thing in _most_extreme(game, phrase, [*rivals, thing])


def _at_the_end(game: Game, view: Viewpoint, phrase: v.Phrase, found: list[Thing]) -> list[Thing]:
    """For `the leftmost` and `the rightmost`, keep just those Kravers of each Garrison."""
    if phrase.quantifier is v.Quantifier.TOP:
        raise CannotRule("Act on the top of a Deck first (reveal it, say), then read from `it`.")
    if phrase.quantifier not in v.ENDS:
        return found
    count = max(0, amounts.amount(game, view, phrase.count))
    inward = found if phrase.quantifier is v.Quantifier.LEFTMOST else found[::-1]
    lines = ([k for k in inward if state.player_of(k) is player] for player in game.players)
    ends = [kraver for line in lines for kraver in line[:count]]
    return [thing for thing in found if thing in ends]
