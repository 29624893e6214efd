"""Targets (29.3.1): declared, chosen, and checked again as an effect resolves (28.2)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import takewhile

from engine.kernel import CannotRule, Divide, IgnoredText, Note, Pick, Undetermined, parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Ask, Flow, Gap, Why
from engine.kravestorm.queries import amounts, legality, matching, modes, selection, stats, values
from engine.kravestorm.queries.descriptions import describe
from engine.kravestorm.state import Attack, Effect, Game, GameObject, PendingRoll, Player, Thing
from engine.kravestorm.vocabulary import KIT_NEKTHERIES, Decree, Ethos, Zone

Declared = Sequence[Thing] | None
_EFFECTS = (*v.EFFECT_NOUNS, v.Noun.EVENT, v.Noun.ACTION, v.Noun.WHISPER)


@lru_cache(maxsize=1024)
def _target_phrases(text: v.Instruction) -> tuple[v.Phrase, ...]:
    """The phrases that ask for targets, in the order of the text."""
    later = v.targeted_later(text)
    pieces = (place.piece for place in v.places(text) if place.piece not in later)
    return tuple(piece for piece in pieces if isinstance(piece, v.Phrase) and v.is_target(piece))


@lru_cache(maxsize=1024)
def _inner_first(text: v.Instruction) -> tuple[v.Phrase, ...]:
    """The order in which to choose: in `target card in target opponent's hand`, the opponent."""
    ordered: list[v.Phrase] = []
    for phrase in _target_phrases(text):
        around = [other for other in ordered if phrase in parts_of(other)]
        ordered.insert(ordered.index(around[-1]) if around else len(ordered), phrase)
    return tuple(ordered)


@lru_cache(maxsize=1024)
def _are_entwined(text: v.Instruction) -> bool:
    """Whether what one target may be depends on another."""
    phrases = _target_phrases(text)
    inside = (part for phrase in phrases for part in parts_of(phrase)[1:])
    refers = any(isinstance(part, v.That) or v.is_target(part) for part in inside)
    return len(phrases) > 1 and (refers or any(phrase.other for phrase in phrases[1:]))


def illegal(game: Game, effect: Effect, phrase: v.Phrase, thing: Thing) -> list[Note]:
    """Why something is not a legal target for one phrase."""
    if isinstance(thing, GameObject) and thing.became:
        return [Why.NEW_OBJECT("9.1.4", card=thing, zone=thing.zone)]
    if _is_gone(game, thing):
        return [Why.GONE("29.3.1", thing=thing)]
    is_buried = isinstance(thing, GameObject) and thing.zone is Zone.BURIED
    if is_buried and phrase.zone is not Zone.BURIED:
        return [Why.BURIED_TARGET("9.8.4 29.3.1", card=thing)]
    if phrase.other and thing in _earlier_targets(effect, phrase):
        return [Why.SAME_TARGET("29.3.3(another) 29.3.1", thing=thing)]
    if not matching.matches(game, effect, phrase, thing):
        attacker = game.attack.source if game.attack else None
        has_ethos = attacker and values.ethos(game, attacker, Ethos.ATTACK)
        if phrase.noun in v.EFFECT_NOUNS and attacker is thing and has_ethos:
            return [Why.ETHOS_HAS_RESOLVED("16.4.7 29.3.1 28.1.7", card=thing)]
        elsewhere = replace(phrase, zone=None, whose=None if phrase.zone else phrase.whose)
        if isinstance(thing, GameObject) and matching.matches(
            game, effect, elsewhere, thing, anywhere=True
        ):
            where = {"player": thing.controller, "zone": thing.zone}
            return [
                Why.WRONG_ZONE("29.3.1 9.1.5", card=thing, wanted=describe(effect, phrase), **where)
            ]
        rules = "29.3.1 " + _why_else(effect, phrase, thing)
        return [Why.WRONG_TARGET(rules, thing=thing, wanted=describe(effect, phrase))]
    if matching.out_of_reach(effect, phrase, thing):
        wanted = f"{describe(effect, phrase)} in this attack"
        return [Why.WRONG_TARGET("30.3.3 29.3.1", thing=thing, wanted=wanted)]
    if phrase.zone is Zone.HAND and not selection.can_be_taken(game, None, thing):
        return legality.being_played(thing)
    subject = state.capital_for(thing)
    return values.forbidden(game, subject, Decree.CANNOT_BE_TARGETED, "29.3.1", by=effect)


def _earlier_targets(effect: Effect, phrase: v.Phrase) -> list[Thing]:
    earlier = takewhile(lambda other: other is not phrase, _target_phrases(effect.then))
    return [thing for other in earlier for thing in effect.chosen.get(other, ())]


def _is_gone(game: Game, thing: Thing) -> bool:
    if isinstance(thing, Player):
        return thing.lost
    if isinstance(thing, GameObject):
        return thing.zone is Zone.GONE
    return thing.negated or thing not in game.pending_events


def _why_else(effect: Effect, phrase: v.Phrase, thing: Thing) -> str:
    """The rules beyond 29.3.1 that make a target the wrong kind."""
    parts = parts_of(effect.then)
    if any(isinstance(p, v.Do) and p.verb is v.Verb.HIJACK and p.subject is phrase for p in parts):
        return "29.2(hijack)"
    if isinstance(thing, GameObject) and thing.definition.type in KIT_NEKTHERIES:
        return {
            v.Noun.UPGRADE: "22.2.3",
            v.Noun.UPGRADE_NEKTHERY: "22.1.3",
            v.Noun.CAPITAL_NEKTHERY: "22.1.4",
            v.Noun.ALPHA_NEKTHERY: "22.1.2",
        }.get(phrase.noun, "")
    if any(isinstance(part, v.Deal) and part.subject is phrase for part in parts):
        at_capital = isinstance(thing, Player) or getattr(thing, "is_capital", False)
        return "20.2.3 20.3.7" if at_capital and phrase.noun is v.Noun.KRAVER else "20.3.7"
    if phrase.other and thing is effect.source:
        return "29.3.6(another-kraver)" if effect.source.is_kraver else "29.3.3(another)"
    if phrase.side is v.Side.FRIENDLY and state.player_of(thing) is not effect.controller:
        return "29.3.6(friendly)"
    return "28.1.7" if phrase.noun in v.PENDING_NOUNS else ""


def _legal(game: Game, effect: Effect, phrase: v.Phrase) -> tuple[list[Thing], str | None]:
    found, unknown = matching.candidates(game, effect, phrase)
    return [thing for thing in found if not illegal(game, effect, phrase, thing)], unknown


def _wanted(game: Game, effect: Effect, phrase: v.Phrase) -> tuple[int, int]:
    try:
        most = max(0, amounts.amount(game, effect, phrase.count))
    except Undetermined:
        most = 0
    return (0 if phrase.up_to else most, most)


def _assign(game: Game, effect: Effect, declared: Declared) -> list[Thing]:
    """Deal the declared targets out to the phrases that ask for them; return those left over."""
    effect.chosen = {words: meant for words, meant in effect.chosen.items() if words in game.pinned}
    named = {Attack: v.Named.THE_ATTACK, PendingRoll: v.Named.THE_ROLL}
    # Players name the attack or the roll as a target even where the text has no need of one.
    implied = tuple(kind for kind, words in named.items() if words in parts_of(effect.then))
    rest = [thing for thing in _by_source(game, effect, declared) if not isinstance(thing, implied)]
    wanted = _target_phrases(effect.then)
    rest = _players_in_their_places(wanted, rest)
    for place, phrase in enumerate(wanted):
        least, most = _wanted(game, effect, phrase)
        later = wanted[place + 1 :]
        taken: list[Thing] = []
        while rest and len(taken) < most:
            thing = matching.as_wanted(phrase, rest[0])
            needed_later = sum(_wanted(game, effect, other)[0] for other in later)
            spare = len(rest) > needed_later and not illegal(game, effect, phrase, thing)
            if len(taken) >= least and later and not spare:
                break
            taken.append(thing)
            del rest[0]
        if taken or (declared is not None and not least):
            effect.chosen[phrase] = tuple(taken)
    return rest


def _players_in_their_places(wanted: Sequence[v.Phrase], things: list[Thing]) -> list[Thing]:
    """Whether a player is named before or after a card can mean only one thing."""
    if len(things) != len(wanted) or not all(phrase.is_single for phrase in wanted):
        return things
    of_players = [set(phrase.nouns) <= set(v.PLAYER_NOUNS) for phrase in wanted]
    players = [thing for thing in things if isinstance(thing, Player)]
    others = [thing for thing in things if not isinstance(thing, Player)]
    if len(players) != sum(of_players) or any(v.Noun.CAPITAL in one.nouns for one in wanted):
        return things
    return [players.pop(0) if is_player else others.pop(0) for is_player in of_players]


def objections(game: Game, effect: Effect, declared: Declared = None) -> list[Note]:
    """Why an effect cannot have these targets, or any. Targets left out are chosen later."""
    if modes.are_open(effect):
        return modes.objections(game, effect, partial(objections, game, declared=declared))
    modes.foresee_x(game, effect)
    extra = _assign(game, effect, declared)
    if any(isinstance(part, IgnoredText) for part in parts_of(effect.then)):
        extra = []  # They may be for the text that is ignored.
    if len(extra) <= len(v.targeted_later(effect.then)):
        extra = []  # A player may say early what they will choose.
    reasons = [Why.EXTRA_TARGET("29.3.1", effect=effect, things=extra)] if extra else []
    return reasons + _faults(game, effect, _inner_first(effect.then))


def _faults(game: Game, effect: Effect, phrases: Sequence[v.Phrase]) -> list[Note]:
    reasons: list[Note] = []
    it = effect.it
    for phrase in phrases:
        given = effect.chosen.get(phrase, ())
        for place, thing in enumerate(given):
            reasons += illegal(game, effect, phrase, thing)
            if thing in given[:place]:
                reasons.append(Why.TARGET_TWICE("29.3.1", thing=thing))
        least, _ = _wanted(game, effect, phrase)
        if len(given) < least:
            found, unknown = _legal(game, effect, phrase)
            if len(found) < least and unknown:
                raise CannotRule(unknown)
            if len(found) < least:
                reasons.append(_too_few(effect, phrase, least, len(found)))
            elif _are_entwined(effect.then):
                # The later targets are judged with each choice of this one.
                reasons += _dead_end(game, effect, phrase, [t for t in found if t not in given])
                break
        effect.it = given or effect.it
    effect.it = it
    return reasons


def _too_few(effect: Effect, phrase: v.Phrase, least: int, found: int) -> Note:
    rules = "29.3.1 28.1.7" if phrase.noun in v.PENDING_NOUNS else "29.3.1"
    event = Why.TOO_FEW_TARGETS if found else Why.NO_TARGET
    return event(rules, wanted=describe(effect, phrase), count=least, found=found)


def _dead_end(game: Game, effect: Effect, phrase: v.Phrase, found: list[Thing]) -> list[Note]:
    """Why the later targets cannot be had, if no choice of this one leaves a way."""
    faults = (_later_faults(game, effect, phrase, thing, found) for thing in found)
    first = next(faults, [])
    return first if first and all(faults) else []


def _later_faults(
    game: Game, effect: Effect, phrase: v.Phrase, thing: Thing, found: list[Thing]
) -> list[Note]:
    """What is wrong with the later targets if this is chosen, with any more that it must have."""
    order, given = _inner_first(effect.then), effect.chosen.get(phrase, ())
    more = max(0, _wanted(game, effect, phrase)[0] - len(given) - 1)
    chosen = (*given, thing, *[other for other in found if other is not thing][:more])
    before = (effect.it, effect.chosen)
    effect.it, effect.chosen = chosen, {**effect.chosen, phrase: chosen}
    reasons = _faults(game, effect, order[order.index(phrase) + 1 :])
    effect.it, effect.chosen = before
    return reasons


def _by_source(game: Game, effect: Effect, declared: Declared) -> list[Thing]:
    """Where the text wants a pending effect, a card that is named stands for its effect."""
    things, wanted = list(declared or ()), _target_phrases(effect.then)
    if not any(map(_wants_an_effect, wanted)):
        return things
    pending = [e for e in (*game.waiting, *game.stack) if isinstance(e, Effect)]
    for place, thing in enumerate(things):
        phrase = wanted[min(place, len(wanted) - 1)]
        if isinstance(thing, GameObject) and _wants_an_effect(phrase):
            own: list[Thing] = [e for e in reversed(pending) if e.source.card is thing.card]
            fitting = (t for t in [*own, thing] if matching.matches(game, effect, phrase, t))
            things[place] = next(fitting, own[0] if own else thing)
    return things


def _wants_an_effect(phrase: v.Phrase) -> bool:
    return not phrase.zone and any(noun in _EFFECTS for noun in phrase.nouns)


def choose(game: Game, effect: Effect, declared: Declared = None, rules: str = "") -> None:
    """Fix an effect's targets, given that it has no objections."""
    if modes.are_open(effect):
        modes.choose(game, effect, partial(objections, game, declared=declared))
    modes.foresee_x(game, effect)
    effect.foretold = _assign(game, effect, declared)
    it = effect.it
    for phrase in _inner_first(effect.then):
        given = effect.chosen.get(phrase, ())
        least, most = _wanted(game, effect, phrase)
        if phrase not in effect.chosen or len(given) < least:
            given += _ask(game, effect, phrase, given, least - len(given), most - len(given))
        effect.chosen[phrase] = effect.it = given
        if phrase.noun is v.Noun.OPPONENT and len(game.players) > 2:
            rules += " 30.2.2"
        rules += "".join(f" {_why_it_counts(phrase, thing)}" for thing in given)
        holders = set(map(state.player_of, given))
        if len(holders) > 1 and matching.possible_owners(game, effect, phrase):
            game.record(Gap.TARGETS_OF_SEVERAL("29.3.1 30.2.1", effect=effect, things=list(given)))
        if phrase.up_to:
            rules += " 29.3.3(up-to)"
    effect.it = it
    for phrase in _target_phrases(effect.then):  # Back into the order of the text.
        effect.chosen[phrase] = effect.chosen.pop(phrase)
    if _target_phrases(effect.then):
        game.record(Flow.TARGETS("29.3.1", rules, effect=effect, things=effect.targets))
        _declare_division(game, effect)


def _why_it_counts(phrase: v.Phrase, thing: Thing) -> str:
    """The rule that makes a target legal where a player might doubt it."""
    if not isinstance(thing, GameObject) or not thing.in_play:
        return ""
    if thing.is_kraver:
        return "" if thing.is_ready else "19.1.12"
    if phrase.noun is v.Noun.UPGRADE and thing.zone is Zone.NEKTHERIES:
        return "22.4.3"
    return "22.1.1" if phrase.noun is v.Noun.NEKTHERY and not thing.is_upgrade else ""


def _ask(
    game: Game, effect: Effect, phrase: v.Phrase, given: tuple[Thing, ...], least: int, most: int
) -> tuple[Thing, ...]:
    found, unknown = _legal(game, effect, phrase)
    found = [thing for thing in found if thing not in given]
    if _are_entwined(effect.then):
        found = [thing for thing in found if not _later_faults(game, effect, phrase, thing, found)]
    if not found and not unknown:
        return ()
    choosers = selection.choosers(game, effect, phrase, found) if phrase.chooser else []
    about = Ask.TARGET("29.3.1", wanted=describe(effect, phrase), effect=effect)
    decision = Pick(choosers[0] if choosers else effect.controller, about, found, state.likeness)
    decision.least, decision.most = min(max(least, 0), len(found)), most
    decision.unknown, decision.followed = unknown, phrase is not _inner_first(effect.then)[-1]
    decision.why_not = partial(illegal, game, effect, phrase)
    if len(found) > decision.least:
        game.decisions += 1
    return game.ask(decision)


def recheck(game: Game, effect: Effect) -> bool:
    """Drop the targets that have become illegal. False if the effect then does nothing at all."""
    before, it = len(effect.targets), effect.it
    lost: list[Note] = []
    # All are judged before any is dropped, since one may be described by another.
    left: dict[v.Selector, tuple[Thing, ...]] = {}
    for phrase in _target_phrases(effect.then):
        given = effect.chosen.get(phrase, ())
        reasons = {thing: illegal(game, effect, phrase, thing) for thing in given}
        lost += [why[0] for why in reasons.values() if why]
        left[phrase] = tuple(thing for thing in given if not reasons[thing])
        effect.it = given
    effect.it = it
    effect.chosen |= left
    for target, things in left.items():
        effect.bind(target, things)
    if not lost:
        return True
    if len(lost) < before:
        rules = "27.5.2 28.2.3" if effect.response else "28.2.3"
        game.record(Aside.SOME_TARGETS_LOST(rules, "28.2.1", effect=effect, reasons=lost))
    elif effect.response and not all(phrase.up_to for phrase in _target_phrases(effect.then)):
        game.record(Aside.RESPONSE_WITHOUT_TARGETS("27.5.1 28.2.1", effect=effect, reasons=lost))
        return False
    else:
        game.record(Aside.ALL_TARGETS_LOST("28.2.2 28.2.1", effect=effect, reasons=lost))
        if any(isinstance(part, v.Group) and len(part.parts) > 1 for part in parts_of(effect.then)):
            game.record(Gap.UNTARGETED("28.2.2 28.2.4 27.5.3", effect=effect))
    return True


# Damage "divided among" several cards


def _declare_division(game: Game, effect: Effect) -> None:
    """Divide among targets as they are chosen (13.3.1(2)), if the amount is known by then."""
    for text in parts_of(effect.then):
        if not (isinstance(text, v.Deal) and text.divided and text.subject in effect.chosen):
            continue
        if isinstance(text.amount, int) or (text.amount is v.Variable.X and effect.x is not None):
            things = (state.capital_for(t) for t in effect.chosen[text.subject])
            cards = [thing for thing in things if isinstance(thing, GameObject)]
            amount = max(0, amounts.amount(game, effect, text.amount))
            changes = [e for e in effect.source.lasting if isinstance(e.modifier, v.NextDamage)]
            changes += values.on_source(game, effect, stats.changes_to_whole(v.Damage.EFFECT))
            if amount:
                amount = max(0, amount + sum(change.amount for change in changes))
            effect.divisions[text] = _ask_shares(game, effect, amount, cards, "13.3.1(2)")


def shares(
    game: Game, effect: Effect, text: v.Deal, amount: int, cards: Sequence[GameObject]
) -> dict[GameObject, int]:
    """What each card is dealt. The share of a target that has been lost is lost with it."""
    declared = effect.divisions.get(text, {})
    if sum(declared.values()) != amount:
        return _ask_shares(game, effect, amount, cards, "20.4.1")
    return {card: share for card, share in declared.items() if card in cards}


def _ask_shares(
    game: Game, effect: Effect, amount: int, cards: Sequence[GameObject], rule: str
) -> dict[GameObject, int]:
    if len(cards) < 2:
        return dict.fromkeys(cards, amount)
    decision = Divide(effect.controller, Ask.DIVIDE(rule, count=amount, effect=effect), cards)
    decision.total = decision.least = amount
    decision.caps = [amount] * len(cards)
    return {card: share for card, share in game.ask(decision) if share}
