"""Targets (29.3.1): declared, chosen, and checked again as an effect resolves (28.2)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from engine.kernel import CannotRule, Divide, IgnoredText, Note, Pick, Undetermined, parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Ask, Flow, Gap, Why
from engine.kravestorm.queries import amounts, legality, matching, modes, selection, values
from engine.kravestorm.state import Attack, Effect, Game, GameObject, PendingRoll, Player, Thing
from engine.kravestorm.vocabulary import KIT_NEKTHERIES, Decree, Ethos, Zone

Declared = Sequence[Thing] | None
_RELATIONS = {"<": "below", "<=": "at most", "=": "exactly", ">=": "at least", ">": "above"}
_EVENTS = (v.Noun.ATTACK, v.Noun.ROLL, v.Noun.EFFECT, v.Noun.EVENT)
_EFFECTS = (v.Noun.EFFECT, v.Noun.EVENT, v.Noun.ACTION, v.Noun.WHISPER)


@lru_cache(maxsize=1024)
def _target_phrases(text: v.Instruction) -> tuple[v.Phrase, ...]:
    """The phrases that ask for targets, in the order of the text."""
    return tuple(
        part for part in parts_of(text) if isinstance(part, v.Phrase) and v.is_target(part)
    )


def illegal(game: Game, effect: Effect, phrase: v.Phrase, thing: Thing) -> list[Note]:
    """Why something is not a legal target for one phrase."""
    if isinstance(thing, GameObject) and thing.became:
        return [Why.NEW_OBJECT("9.1.4", card=thing, zone=thing.zone)]
    if _is_gone(game, thing):
        return [Why.GONE("29.3.1", thing=thing)]
    is_buried = isinstance(thing, GameObject) and thing.zone is Zone.BURIED
    if is_buried and phrase.zone is not Zone.BURIED:
        return [Why.BURIED_TARGET("9.8.4 29.3.1", card=thing)]
    if not matching.matches(game, effect, phrase, thing):
        attacker = game.attack.source if game.attack else None
        has_ethos = attacker and values.ethos(game, attacker, Ethos.ATTACK)
        if phrase.noun is v.Noun.EFFECT and attacker is thing and has_ethos:
            return [Why.ETHOS_HAS_RESOLVED("16.4.7 29.3.1 28.1.7", card=thing)]
        if isinstance(thing, GameObject) and matching.matches(
            game, effect, replace(phrase, zone=None, whose=None), thing, anywhere=True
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
    return "28.1.7" if phrase.noun in _EVENTS else ""


def describe(effect: Effect, phrase: v.Phrase) -> str:
    other = "other" if phrase.other else None
    words = (other, phrase.side, phrase.position, phrase.species, phrase.keyword)
    whose = "the named" if phrase.whose else "a"
    if phrase.whose is v.Named.YOU:
        whose = f"{effect.controller}'s"
    where = f" in {whose} {phrase.zone}" if phrase.zone else ""
    test = ""
    if phrase.test:
        bound = phrase.test.amount if isinstance(phrase.test.amount, int) else "the amount stated"
        test = f" with {phrase.test.stat} {_RELATIONS[phrase.test.relation]} {bound}"
    named = f" named {phrase.name}" if phrase.name else ""
    return " ".join(word for word in (*words, phrase.noun) if word) + named + where + test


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
    for place, phrase in enumerate(wanted):
        least, most = _wanted(game, effect, phrase)
        later = wanted[place + 1 :]
        taken: list[Thing] = []
        while rest and len(taken) < most:
            thing = _as_wanted(phrase, rest[0])
            needed_later = sum(_wanted(game, effect, other)[0] for other in later)
            spare = len(rest) > needed_later and not illegal(game, effect, phrase, thing)
            if len(taken) >= least and later and not spare:
                break
            taken.append(thing)
            del rest[0]
        if taken or (declared is not None and not least):
            effect.chosen[phrase] = tuple(taken)
    return rest


def _as_wanted(phrase: v.Phrase, thing: Thing) -> Thing:
    """Where the text wants a Capital, a player who is named stands for theirs."""
    return thing.capital if isinstance(thing, Player) and phrase.noun is v.Noun.CAPITAL else thing


def objections(game: Game, effect: Effect, declared: Declared = None) -> list[Note]:
    """Why an effect cannot have these targets, or any. Targets left out are chosen later."""
    if modes.are_open(effect):
        return modes.objections(game, effect, partial(objections, game, declared=declared))
    modes.foresee_x(game, effect)
    extra = _assign(game, effect, declared)
    if any(isinstance(part, IgnoredText) for part in parts_of(effect.then)):
        extra = []  # They may be for the text that is ignored.
    reasons = [Why.EXTRA_TARGET("29.3.1", effect=effect, things=extra)] if extra else []
    it = effect.it
    for phrase in _target_phrases(effect.then):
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
                rules = "29.3.1 28.1.7" if phrase.noun in _EVENTS else "29.3.1"
                event = Why.TOO_FEW_TARGETS if found else Why.NO_TARGET
                reasons.append(
                    event(rules, wanted=describe(effect, phrase), count=least, found=len(found))
                )
        effect.it = given or effect.it
    effect.it = it
    return reasons


def _by_source(game: Game, effect: Effect, declared: Declared) -> list[Thing]:
    """Where the text wants a pending effect, a card that is named stands for its effect."""
    things, wanted = list(declared or ()), _target_phrases(effect.then)
    if not any(phrase.noun in _EFFECTS and not phrase.zone for phrase in wanted):
        return things
    newest = {e.source.card: e for e in (*game.waiting, *game.stack) if isinstance(e, Effect)}
    for place, thing in enumerate(things):
        phrase = wanted[min(place, len(wanted) - 1)]
        wants_event = not phrase.zone and phrase.noun in (*_EVENTS, *_EFFECTS)
        if wants_event and isinstance(thing, GameObject):
            things[place] = newest.get(thing.card, thing)
    return things


def choose(game: Game, effect: Effect, declared: Declared = None, rules: str = "") -> None:
    """Fix an effect's targets, given that it has no objections."""
    if modes.are_open(effect):
        modes.choose(game, effect, partial(objections, game, declared=declared))
    modes.foresee_x(game, effect)
    _assign(game, effect, declared)
    it = effect.it
    for phrase in _target_phrases(effect.then):
        given = effect.chosen.get(phrase, ())
        least, most = _wanted(game, effect, phrase)
        if phrase not in effect.chosen or len(given) < least:
            given += _ask(game, effect, phrase, given, least - len(given), most - len(given))
        effect.chosen[phrase] = effect.it = given
        if phrase.noun is v.Noun.OPPONENT and len(game.players) > 2:
            rules += " 30.2.2"
        rules += "".join(f" {_why_it_counts(phrase, thing)}" for thing in given)
        if phrase.up_to:
            rules += " 29.3.3(up-to)"
    effect.it = it
    if effect.chosen:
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
    if not found and not unknown:
        return ()
    about = Ask.TARGET("29.3.1", wanted=describe(effect, phrase), effect=effect)
    decision = Pick(effect.controller, about, found, state.likeness)
    decision.least, decision.most = min(max(least, 0), len(found)), most
    decision.unknown, decision.followed = unknown, phrase is not _target_phrases(effect.then)[-1]
    decision.why_not = partial(illegal, game, effect, phrase)
    if len(found) > decision.least:
        game.decisions += 1
    return game.ask(decision)


def recheck(game: Game, effect: Effect) -> bool:
    """Drop the targets that have become illegal. False if the effect then does nothing at all."""
    before, it = len(effect.targets), effect.it
    lost: list[Note] = []
    for phrase in _target_phrases(effect.then):
        given = effect.chosen.get(phrase, ())
        reasons = {thing: illegal(game, effect, phrase, thing) for thing in given}
        lost += [why[0] for why in reasons.values() if why]
        effect.chosen[phrase] = tuple(thing for thing in given if not reasons[thing])
        effect.it = given
    effect.it = it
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
