"""Refuses instructions and costs that the engine would not carry out in full."""

from collections.abc import Callable
from itertools import combinations

from engine.kernel import (
    Either,
    ForEach,
    Instruction,
    May,
    Modal,
    Repeat,
    Senseless,
    Unless,
    parts_of,
)
from engine.kravestorm.vocabulary import object_kinds, trees
from engine.kravestorm.vocabulary.instruction_forms import is_alike, is_the_same_player
from engine.kravestorm.vocabulary.object_kinds import Kind
from engine.kravestorm.vocabulary.phrase_checks import as_in_play, need
from engine.kravestorm.vocabulary.placement import Place, places
from engine.kravestorm.vocabulary.trees import Decree, Do, Named, Quantifier, Selector, Verb
from engine.kravestorm.vocabulary.words import IN_PLAY, Position, Zone

#: What a selector could mean in the text that is being checked.
KindsOf = Callable[[Selector], Kind]

TURNING_VERBS = {
    Position.READY: "ready",
    Position.EXHAUSTED: "exhaust",
    Position.WASTED: "waste",
    Position.OVERDOSED: "overdose",
}
STOPPED_BY = {
    "ready": Decree.CANNOT_READY,
    "exhaust": Decree.CANNOT_BE_EXHAUSTED,
    "waste": Decree.CANNOT_BE_WASTED,
    "overdose": Decree.CANNOT_BE_OVERDOSED,
    Verb.ACTIVATE: Decree.CANNOT_BE_ACTIVATED,
    Verb.BURY: Decree.CANNOT_BE_BURIED,
    Verb.DESTROY: Decree.CANNOT_BE_DESTROYED,
    Verb.HEAL: Decree.CANNOT_BE_HEALED,
    Verb.NEGATE: Decree.CANNOT_BE_NEGATED,
    Verb.PLAY: Decree.CANNOT_BE_PLAYED,
    Verb.REROLL: Decree.CANNOT_BE_REROLLED,
    Verb.RETURN: Decree.CANNOT_BE_RETURNED,
}
_OF_PLAYERS = (
    *(Verb.DRAW, Verb.BURN, Verb.FORECAST, Verb.SHUFFLE),
    *(Verb.LOSE_THE_GAME, Verb.WIN_THE_GAME, Verb.EXTRA_TURN),
)
_SUBJECTS = {
    Verb.CHOOSE: object_kinds.ANYTHING,
    Verb.DEPLOY_COPY: object_kinds.PERMANENT | object_kinds.PERMANENT_CARD,
    Verb.NEGATE: object_kinds.CARD | object_kinds.EVENT,
    **dict.fromkeys((Verb.COPY, Verb.COPY_ANEW), Kind.EFFECT | Kind.ONE_TIME_CARD),
    **dict.fromkeys((Verb.PROGRESS, Verb.REGRESS), object_kinds.TURNING),
    **dict.fromkeys((Verb.REROLL, Verb.SECOND_SIGHT, Verb.SET_RESULT), Kind.ROLL),
    **dict.fromkeys(_OF_PLAYERS, object_kinds.PLAYER),
}
_WITH_AN_AMOUNT = (
    *(Verb.BURN, Verb.DEPLOY_COPY, Verb.DISCARD, Verb.DRAW, Verb.FORECAST, Verb.HEAL, Verb.LOSE_HP),
    *(Verb.PROGRESS, Verb.RECOIL, Verb.REGRESS, Verb.REROLL, Verb.SET_HP, Verb.SET_RESULT),
)
_COSTS = (Verb.BURN, Verb.LOSE_HP, Verb.REVEAL)
_FOR_EACH = "Take them one at a time, as in: for each opponent, that opponent may ..."


def check_as_worded(text: object) -> None:
    """One piece, before it is put in normal form."""
    match text:
        case trees.Row(int(low), int(high)) if low > high:
            raise Senseless("The lower number comes first.", f"Did you mean {high}-{low}?", text)
        case trees.RollDie(rows):
            _check_rows(rows)
        case trees.Move(_, zone) if zone in IN_PLAY:
            raise Senseless("A card is not moved into play.", "Write `deploy` or `control`.", text)
        case trees.Discard():
            _check_discard(text)
        case Do(Verb.SHUFFLE, subject, whose=whose) if whose:
            if not is_the_same_player(whose, subject):
                advice = "Write `shuffle your deck`, or for example: target opponent shuffles"
                raise Senseless("Each player shuffles their own Deck.", advice, text)
        case Do(verb) if text.overriding:
            _check_overriding(text, verb)
        case trees.Turn(_, position) if text.overriding:
            _check_overriding(text, TURNING_VERBS[position])


def _check_rows(rows: tuple[trees.Row, ...]) -> None:
    for row in rows:
        ends = [end for end in (row.low, row.high) if end is not None]
        if not ends or min(ends) < 0:
            raise Senseless("A row of a roll needs a range of results.", piece=row)
    for one, other in combinations(rows, 2):
        both = (one.low, one.high, other.low, other.high)
        if any(end is not None and one.covers(end) and other.covers(end) for end in both):
            raise Senseless("This range overlaps an earlier one.", piece=other)


def _check_discard(text: trees.Discard) -> None:
    cards, by = text.cards, text.by
    holder = cards.whose if isinstance(cards, trees.Phrase) else None
    by_its_holder = by in (None, Named.ITS_OWNER, Named.ITS_CONTROLLER)
    by_its_holder = by_its_holder or is_the_same_player(holder, by)
    # Which Hand holds a card that was chosen earlier is known only in play.
    if isinstance(cards, trees.That) and isinstance(by, trees.That | trees.PlayerOf):
        return
    if (holder or not isinstance(cards, trees.Phrase)) and not by_its_holder:
        advice = "Write, for example: target opponent discards a whisper"
        raise Senseless("A player discards only from their own Hand (3.5.10).", advice, text)
    if isinstance(cards, trees.Phrase) and cards.zone not in (None, Zone.HAND):
        advice = "From anywhere else, write `destroy`, `burn` or `move`."
        raise Senseless("Only a card in a Hand can be discarded (3.5.10).", advice, text)


def _check_overriding(text: Do | trees.Turn, verb: str) -> None:
    prohibition = text.overriding
    if isinstance(prohibition, Decree) and STOPPED_BY.get(verb) is not prohibition:
        message = f"“{prohibition.lower()}” would not stop the instruction to {verb.lower()}."
        raise Senseless(message, piece=text)
    if verb not in STOPPED_BY or verb in (Verb.PLAY, Verb.ACTIVATE):
        message = f"An instruction to {verb.lower()} cannot override a prohibition."
        raise Senseless(message, piece=text)


def check(text: object, kinds_of: KindsOf) -> None:
    """The whole of an effect, or of its costs, in normal form."""
    everything = places(text)
    for place in everything:
        _check_fields(place.piece)
        _check_kinds(place.piece, kinds_of)
        _check_in_place(place, everything)
    if sum(isinstance(place.piece, Modal) for place in everything) > 1:
        advice = "For a choice that is made as the effect resolves, write `either`."
        raise Senseless("An effect can have only one choice of modes.", advice)


# Each piece by itself


def _check_fields(text: object) -> None:
    match text:
        case Do():
            _check_do(text)
        case trees.Costs():
            for cost in text.others:
                _check_cost(cost)
        case Modal(options, least, most) if not (0 <= least <= most <= len(options) and most):
            raise Senseless(f"That many modes cannot be chosen from {len(options)}.")
        case Modal(options) | Either(options) if len(options) < 2:
            raise Senseless("A choice needs at least two options.")
        case trees.Group(()):
            raise Senseless("There is no instruction to carry out.")
        case trees.Move(_, zone) if zone is Zone.GONE:
            raise Senseless("A card that is removed from the game goes to no zone.")
        case trees.Move(_, zone) if zone is not Zone.DECK and (text.bottom or text.random_order):
            raise Senseless("Only the cards of a Deck have an order (9.7.4).")
        case trees.Relocate(_, int(place), shift) if shift or place < -1:
            raise Senseless("Say one position for the Kraver to move to.")
        case trees.Deploy(place=int(place)) if place < 1:
            raise Senseless("The positions of a Garrison count from 1.")
        case trees.RollDie(rows, status=True):
            if text.player or not (rows and all(isinstance(row.then, Position) for row in rows)):
                raise Senseless("A Status Roll is its Kraver's own, and lists only statuses.")
        case trees.RollDie(rows) if any(isinstance(row.then, Position) for row in rows):
            raise Senseless("Only a Status Roll lists statuses.", "Say what becomes so.")
        case trees.Control(until=trees.Next(trees.Edge.DURING)):
            raise Senseless("Control cannot be taken for a time to come.", "Write `until`.")
        case trees.Exchange():
            _check_exchange(text)
        case trees.Retarget(to=trees.Phrase() as to):
            if to.chooser or to.quantifier not in (Quantifier.CHOSEN, Quantifier.TARGET):
                raise Senseless("The effect's controller chooses the new target.")
            if not to.is_single:
                raise Senseless("A target is changed to one other thing.")


def _check_do(text: Do) -> None:
    verb, subject, amount = text.verb, text.subject, text.amount
    counts_nothing = verb is Verb.DISCARD and text.discards_its_subject
    if (verb not in _WITH_AN_AMOUNT and amount != 1) or (counts_nothing and amount not in (0, 1)):
        raise Senseless(f"The instruction to {verb.lower()} takes no amount.")
    if (text.whose and verb is not Verb.RETURN) or (text.themselves and verb is not Verb.FORECAST):
        raise Senseless(f"The instruction to {verb.lower()} names no other player.")
    fits = {
        Verb.DEPLOY_COPY: isinstance(amount, int) or amount is trees.Variable.X,
        Verb.FIND: isinstance(subject, trees.Phrase),
        Verb.FORECAST: not (text.themselves and subject is Named.THE_CHOSEN_DECK),
        Verb.HIJACK: is_alike(subject, trees.hijacked(_count(subject))),
        Verb.OPEN_WINDOW: subject is Named.YOU,
        Verb.RECOIL: subject is Named.THIS,
        Verb.REROLL: isinstance(amount, int) and amount > 0,
        Verb.SEARCH: isinstance(subject, trees.Phrase),
    }
    if not fits.get(verb, True):
        raise Senseless(f"Card text cannot {verb.lower()} anything in that way.")


def _count(selector: Selector) -> trees.Amount:
    return selector.count if isinstance(selector, trees.Phrase) else 1


def _check_exchange(text: trees.Exchange) -> None:
    subject, other = text.subject, text.other
    if text.this_turn and text.what is not trees.Exchanged.CONTROL:
        raise Senseless("Only an exchange of control can be for this turn.")
    if other:
        is_a_pair = _is_one(subject) and _is_one(other)
    elif isinstance(subject, trees.Phrase):
        is_a_pair = subject.count == 2 and subject.quantifier is not Quantifier.ALL
    else:
        is_a_pair = subject is Named.IT or not _is_one(subject)
    if not is_a_pair:
        advice = "Write, for example: exchange control of this and target enemy kraver"
        raise Senseless("An exchange is between two cards.", advice)


def _is_one(selector: Selector) -> bool:
    match selector:
        case trees.Particular():
            return True
        case trees.Phrase():
            return selector.is_single
        case trees.That():
            return not selector.several
        case trees.PlayerOf(subject):
            return _is_one(subject)
    return True


def _check_cost(cost: object) -> None:
    is_a_cost = isinstance(cost, trees.Payable) and (
        not isinstance(cost, Do) or cost.verb in _COSTS or trees.gives_up(cost)
    )
    if not is_a_cost or not isinstance(cost, trees.Payable):
        advice = "A cost can bury, destroy, discard, return, move, turn, reveal, burn or harm."
        raise Senseless("That cannot be paid as a cost.", advice)
    if any(map(trees.is_target, parts_of(cost))):
        raise Senseless("A cost has no targets (13.3.1).", "Write, for example: a friendly kraver")
    plain_deal = not isinstance(cost, trees.Deal) or is_alike(
        cost, trees.Deal(cost.amount, cost.subject)
    )
    if getattr(cost, "overriding", False) or not plain_deal:
        raise Senseless("A cost is paid plainly, and in full (12.3.3).")
    subject = cost.subject
    holder: Selector | None = Named.YOU
    if isinstance(subject, trees.Phrase) and subject.zone in (Zone.HAND, Zone.DECK):
        holder = subject.whose
    elif isinstance(cost, Do) and cost.verb in (Verb.BURN, Verb.DISCARD):
        holder = Named.YOU if cost.verb is Verb.DISCARD and cost.discards_its_subject else subject
    if holder is not Named.YOU or getattr(subject, "chooser", None) not in (None, Named.YOU):
        raise Senseless("A player pays from their own Hand and Deck, and chooses with what.")
    any_card = trees.Phrase(trees.Noun.CARD, Quantifier.CHOSEN, _count(subject))
    if is_alike(subject, any_card):
        raise Senseless("Say where the card comes from.", "For example: a card in your hand")


def _check_kinds(text: object, kinds_of: KindsOf) -> None:
    anything = object_kinds.CARD | Kind.PLAYER
    match text:
        case Do(Verb.COPY | Verb.COPY_ANEW, subject) if (
            not kinds_of(subject) & _SUBJECTS[Verb.COPY]
        ):
            advice = "For a permanent, write: deploy a copy of target kraver"
            raise Senseless("Only the copy of an effect, an Action or a Whisper resolves.", advice)
        case Do(Verb.DISCARD) if not text.discards_its_subject:
            _need(text, kinds_of(text.subject), object_kinds.PLAYER)
        case Do(verb, subject):
            _need(text, kinds_of(subject), _SUBJECTS.get(verb, anything))
        case trees.Attach(subject, host):
            _need(text, kinds_of(subject), anything)
            _need(text, kinds_of(host), anything)
            if not kinds_of(subject) & ~object_kinds.OUT_OF_PLAY:
                advice = "Write `deploy`, which asks for the host."
                raise Senseless("Only an Upgrade that is in play is moved by `attach`.", advice)
        case trees.Retarget(subject, to):
            _need(text, kinds_of(subject), object_kinds.CARD | Kind.EFFECT | Kind.ATTACK)
            if to and kinds_of(subject) is Kind.ATTACK:
                need(kinds_of(to), object_kinds.PLAYER, "can be attacked (17.1.4)")
        case trees.Exchange(what, subject, other):
            wanted = object_kinds.EXCHANGEABLE[what]
            for one in filter(None, (subject, other)):
                _need(
                    text, kinds_of(one), wanted | Kind.PLAYER if Kind.CAPITAL in wanted else wanted
                )
        case trees.Deal() | trees.Turn() | trees.Deploy() | trees.Move():
            _need(text, kinds_of(text.subject), anything)
        case trees.Relocate() | trees.Control():
            _need(text, kinds_of(text.subject), anything)
    _check_others_named(text, kinds_of)


def _check_others_named(text: object, kinds_of: KindsOf) -> None:
    """Whatever an instruction names besides its subject."""
    if isinstance(text, trees.Deal) and text.source:
        need(kinds_of(text.source), object_kinds.CARD | Kind.PLAYER, "can deal damage")
    if isinstance(text, trees.Deploy) and text.place:
        need(kinds_of(text.subject), object_kinds.ANY_KRAVER, "has a position in a Garrison")
    if isinstance(text, trees.Deploy) and text.host:
        need(kinds_of(text.subject), object_kinds.ANY_UPGRADE, "is attached to a card")
        need(kinds_of(text.host), object_kinds.IN_PLAY | Kind.PLAYER, "can have an Upgrade")
    with_a_player = Unless | Either | trees.TheyMay | trees.RollDie | trees.Control | trees.Deploy
    if not isinstance(text, with_a_player) or text.player is None:
        return
    player = text.player
    need(kinds_of(player), object_kinds.PLAYER, "can do that", "Name a player.")
    each_its_own = isinstance(text, trees.Deploy) and trees.refers_to(player, text.subject)
    if not _is_one(player) and not (each_its_own and isinstance(player, trees.PlayerOf)):
        raise Senseless("That is for one player, and these words may mean several.", _FOR_EACH)
    if isinstance(text, trees.TheyMay) and getattr(player, "quantifier", None) is Quantifier.CHOSEN:
        raise Senseless("Say which player may.", "Write `target opponent`, or use `for each`.")


def _need(text: Instruction, meant: Kind, wanted: Kind) -> None:
    if meant & wanted:
        return
    verb = trees.verb_of(text)
    if wanted is object_kinds.PLAYER:
        message = f"That is {as_in_play(meant)}, and only a player can {verb}."
        raise Senseless(message, "Name a player, such as: its controller")
    advice = "Name something else there."
    if meant & object_kinds.EVENT:
        advice = "To stop what is pending, write `negate`. For a card, name its zone."
    elif wanted & object_kinds.EVENT:
        advice = "Name what is pending, such as: target roll"
    raise Senseless(f"Card text cannot {verb} {as_in_play(meant)}.", advice)


# Each piece among the others


def _check_in_place(place: Place, everything: tuple[Place, ...]) -> None:
    outer = place.outer.piece if place.outer else None
    match place.piece:
        case Named.THE_CHOSEN_DECK if getattr(outer, "verb", None) not in (
            Verb.BURN,
            Verb.FORECAST,
        ):
            raise Senseless("Only a Burn or a Forecast is of “the chosen Deck”.")
        case Modal() if place.around(trees.Later, trees.Instead, ForEach, Repeat):
            advice = "Write `either`, with no targets in its options."
            raise Senseless("Modes are chosen once, as the whole effect is declared.", advice)
        case trees.Costs() if not isinstance(outer, trees.TheyMay | Unless | May):
            chooser = place.around(trees.TheyMay, Either, May)
            if chooser and getattr(chooser.piece, "player", None):
                advice = "Write, for example: target opponent may pay 2; if you do, ..."
                raise Senseless("It is not clear who pays that.", advice)
        case trees.That():
            _check_reference(place, everything)
        case Unless():
            _check_unless(place.piece)
        case trees.Let():
            _check_let(place, place.piece, everything)


def _check_reference(place: Place, everything: tuple[Place, ...]) -> None:
    """The phrase that is meant must have been reached, whichever way the effect goes."""
    label = getattr(place.piece, "label", 0)
    phrases = (at for at in everything if isinstance(at.piece, trees.Phrase))
    meant = next((at for at in phrases if getattr(at.piece, "label", 0) == label), None)
    if meant is None or place.is_in(meant):
        return
    is_target = trees.is_target(meant.piece)
    inner = meant
    for outer, field in meant.outward():
        if place.is_in(outer) and not place.is_in(inner):
            if _is_out_of_reach(outer.piece, field, meant.piece, is_target=is_target):
                advice = "Choose it first, as in: choose a kraver; ..."
                raise Senseless("That refers to something that is not settled by then.", advice)
            return
        inner = outer


def _is_out_of_reach(shared: object, field: str, phrase: object, *, is_target: bool) -> bool:
    """Whether a phrase in one part of a piece has no meaning in another part of it."""
    match shared:
        case Either():
            return field == "options" and not is_target
        case Unless(then):
            return (
                field == "then" and not is_target and getattr(then, "subject", None) is not phrase
            )
    return isinstance(shared, trees.Costs)


def _check_unless(text: Unless) -> None:
    card = text.player.subject if isinstance(text.player, trees.PlayerOf) else None
    if isinstance(card, trees.Phrase) and not trees.is_target(card):
        raise Senseless("Say which player may pay.", "Choose the card first.")
    if not trees.refers_to((text.player, text.costs), Named.IT):
        return
    subject = getattr(text.then, "subject", None)
    if subject is None and any(isinstance(part, trees.Phrase) for part in parts_of(text.then)):
        raise Senseless("It is not clear what “it” is there.", "Write, say: that kraver")
    if subject and not _is_one(subject):
        raise Senseless("That is for one player, and these words may mean several.", _FOR_EACH)


def _check_let(place: Place, text: trees.Let, everything: tuple[Place, ...]) -> None:
    words = parts_of(text.amount)
    rolls = any(isinstance(part, trees.RollDie) for part in parts_of(text.then))
    if rolls and trees.Variable.RESULT in words:
        raise Senseless("X is worked out before that roll.", "Roll first, and then say what X is.")
    if not text.shapes_a_target:
        return
    other_xs = (at for at in everything if at.piece is trees.Variable.X and not at.is_in(place))
    comes_later = any(
        isinstance(word, trees.Variable | trees.That | trees.ThisWay) for word in words
    )
    if comes_later or any(map(trees.is_target, words)) or any(other_xs):
        raise Senseless("Targets are chosen before that X is known (13.3.1).")
