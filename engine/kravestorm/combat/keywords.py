"""The Ethos keywords that work in an attack (29.2), and the category that each takes."""

from engine.kernel import Divide, Note
from engine.kravestorm import vocabulary as v
from engine.kravestorm.combat import attack_damage
from engine.kravestorm.events import Aside, Ask, Flow, Gap, Question, Why
from engine.kravestorm.queries import attacks, explanations, precedence, qualities, values
from engine.kravestorm.rules import Removal, replacements, status, zones
from engine.kravestorm.state import Attack, Game, GameObject, InForce
from engine.kravestorm.vocabulary import COMBAT_KEYWORDS, Ethos, Keyword, Position

_RULES = {
    Keyword.LIFESTEAL: "29.2(lifesteal)",
    Keyword.OVERWHELM: "29.2(overwhelm)",
    Keyword.PIERCE: "29.2(pierce)",
    Keyword.PRECISION: "29.2(precision)",
}
PRECISION_RULE = _RULES[Keyword.PRECISION]


def _works(game: Game, kraver: GameObject, keyword: Keyword, *categories: Ethos) -> bool:
    """Whether a keyword that needs its Kraver Ready works now; if it does not, say why."""
    its_category = qualities.category_of(game, kraver, keyword)
    if its_category is None:
        return False
    why = values.inactive(game, kraver)
    if its_category not in categories:
        why = Why.WRONG_CATEGORY("16.1.7", category=its_category)
    if why:
        game.record(Aside.KEYWORD_OFF(card=kraver, keyword=keyword, why=why))
    return why is None


def no_defense(game: Game, attack: Attack, kraver: GameObject) -> Note | None:
    """Why an attack does not trigger a Kraver's Defense Ethos."""
    return values.inactive(game, kraver) or _ignores_defense(game, attack)


def _ignores_defense(game: Game, attack: Attack) -> Note | None:
    decree = v.Decree.IGNORES_DEFENSE
    by = values.on_source(game, attack, lambda modifier: modifier is decree)
    return Why.DECREED("2.1", card=attack, decree=decree, source=by[0]) if by else None


def martyrs(game: Game, kraver: GameObject, attack: Attack) -> bool:
    """Apply Martyr, or a replacement that goes before it, to lethal Attack Damage."""
    attacker = attack.source
    if values.lost(game, kraver, Keyword.MARTYR):
        explanations.explain_lack(game, kraver, Keyword.MARTYR)
    if not _works(game, kraver, Keyword.MARTYR, Ethos.DEFENSE, Ethos.PERMANENT):
        return False
    is_defense = qualities.category_of(game, kraver, Keyword.MARTYR) is Ethos.DEFENSE
    if is_defense and (why := _ignores_defense(game, attack)):
        game.record(Aside.KEYWORD_OFF(card=kraver, keyword=Keyword.MARTYR, why=why))
        return False
    events = zones.about_to_leave(game, kraver, Removal.DESTROYED)
    if instead := replacements.find(game, events, martyr=True):
        replacements.apply(game, instead, lambda *_: martyrs(game, kraver, attack))
        return True
    with game.under(Aside.MARTYR("29.2(martyr) 28.5.3", card=kraver)), game.acting(kraver):
        zones.remove(game, [kraver], Removal.BURIED, "29.2(martyr) 3.5.3")
        if attacker.in_play:
            zones.remove(game, [attacker], Removal.DESTROYED, "29.2(martyr) 3.5.9")
        else:
            game.record(Aside.NOTHING_TO("2.2 16.6.3", verb="destroy"))
    return True


def persists(game: Game, kraver: GameObject) -> bool:
    """Whether Persistent keeps an attacker Ready as its attack is committed."""
    # As an Attack Ethos it would come too late for the one thing that it does (16.6.4).
    if not _works(game, kraver, Keyword.PERSISTENT, Ethos.PERMANENT, Ethos.ATTACK):
        return False
    rule = "29.2(persistent)"
    if kraver.attacks:
        game.record(Aside.PERSISTENT_SPENT(rule, card=kraver))
    elif game.reads_otherwise(Question.PERSISTENT_TIMING):
        game.record(Aside.PERSISTENT_INERT(rule, card=kraver))
    else:
        game.record(Aside.PERSISTS(rule, "17.5.4 16.6.4", card=kraver))
        return True
    return False


def take_hold(game: Game, attack: Attack) -> None:
    """Let the combat keywords that are an Attack Ethos take hold for this attack (16.4.9)."""
    attacker = attack.source
    for keyword in COMBAT_KEYWORDS:
        if (
            keyword in attack.keywords
            or qualities.category_of(game, attacker, keyword) is not Ethos.ATTACK
        ):
            continue
        if values.negated(game, attacker):
            continue
        attack.keywords.add(keyword)
        rules = "16.4.1 16.4.9 17.2.1(7)"
        game.record(Flow.KEYWORD_ARMED(_RULES[keyword], rules, card=attacker, keyword=keyword))


def at_damage(game: Game, attack: Attack) -> set[Keyword]:
    """The combat keywords that work as damage is assigned."""
    attacker, working = attack.source, set(attack.keywords)
    changes = _for_this_attack(game, attack)
    working |= {keyword for keyword in COMBAT_KEYWORDS if _is_gained(changes, keyword)}
    for subject in (attack, attacker):
        explanations.explain_lack(game, subject, *(k for k in COMBAT_KEYWORDS if k not in working))
    for keyword in COMBAT_KEYWORDS:
        if keyword in working or not attacker.in_play:
            continue
        if qualities.category_of(game, attacker, keyword) is Ethos.ATTACK:
            if why := values.negated(game, attacker):
                game.record(Aside.KEYWORD_OFF(card=attacker, keyword=keyword, why=why))
            else:
                game.record(Gap.KEYWORD_GAINED_LATE("16.4.1", card=attacker, keyword=keyword))
        elif _works(game, attacker, keyword, Ethos.PERMANENT):
            working.add(keyword)
        elif _is_printed_as_permanent(attacker, keyword) and not values.negated(game, attacker):
            game.record(Gap.KEYWORD_NEVER_WORKS("16.4.2 2.1", card=attacker, keyword=keyword))
    return {k for k in COMBAT_KEYWORDS if k in working and not _is_lost(game, attack, changes, k)}


def _is_printed_as_permanent(kraver: GameObject, keyword: Keyword) -> bool:
    return any(
        text.keyword is keyword and text.category is Ethos.PERMANENT
        for text in kraver.definition.text(v.EthosKeyword)
    )


def _for_this_attack(game: Game, attack: Attack) -> list[InForce]:
    """The keywords gained and lost by the attack, and by its Kraver for this very attack (2.1)."""

    def wanted(modifier: v.Modifier) -> bool:
        return getattr(modifier, "keyword", modifier) in COMBAT_KEYWORDS

    for_now = (e for e in attack.source.lasting if e.term and v.is_this_attack(e.term.until))
    return values.in_force(game, attack, wanted) + [e for e in for_now if wanted(e.modifier)]


def _is_gained(changes: list[InForce], keyword: Keyword) -> bool:
    return any(effect.modifier is keyword for effect in changes)


def _is_lost(game: Game, attack: Attack, changes: list[InForce], keyword: Keyword) -> bool:
    """Whether a keyword that would work in this attack has been taken away."""
    own = [e for e in changes if getattr(e.modifier, "keyword", e.modifier) is keyword]
    by = precedence.loss(game, own)
    if not own and values.lost(game, attack.source, keyword):
        game.record(Gap.KEYWORD_LOST_LATE("16.4.7", card=attack.source, keyword=keyword))
    elif own and all(effect in attack.source.lasting for effect in own):
        by = by or values.lost(game, attack.source, keyword)
    if by:
        game.record(Aside.KEYWORD_LOST("28.1.7 2.1", card=attack, keyword=keyword, source=by))
    return by is not None


def apply_early(game: Game, attack: Attack) -> None:
    """By the other readings, these keywords do their work as the attack is prepared."""
    for keyword in (Keyword.PIERCE, Keyword.LIFESTEAL):
        if keyword in attack.keywords and game.reads_otherwise(Question.WASTED_RIDER_TIMING):
            _waste(game, attack.source, keyword)
    precise = Keyword.PRECISION in attack.keywords
    if precise and game.reads_otherwise(Question.PRECISION_SPLIT_TIMING):
        precision_split(game, attack)


def waste_after_damage(game: Game, attack: Attack, keyword: Keyword) -> None:
    if keyword not in attack.keywords or not game.reads_otherwise(Question.WASTED_RIDER_TIMING):
        _waste(game, attack.source, keyword)


def _waste(game: Game, attacker: GameObject, keyword: Keyword) -> None:
    if attacker.in_play:
        status.after_attacking(game, attacker, Position.WASTED, f"{_RULES[keyword]} 17.5.3")


def precision_split(game: Game, attack: Attack) -> None:
    """The attacker's controller divides the damage among the defenders."""
    kravers, pool = (
        attack_damage.defenders(game, attack),
        attacks.strength(game, attack).total,
    )
    if not kravers or not pool:
        return
    lethal = {k: attack_damage.IncomingDamage(game, k).needed(pool + 1) for k in kravers}
    # What a Defense Ethos will make lethal is not known yet, so more may be set aside for it.
    caps = {k: pool if _will_defend(game, attack, k) else lethal[k] for k in kravers}

    def check(shares: dict[GameObject, int]) -> list[Note]:
        reasons = [
            Why.MORE_THAN_LETHAL("17.3.9", card=kraver, share=share, lethal=lethal[kraver])
            for kraver, share in shares.items()
            if share > caps[kraver]
        ]
        survivors = [kraver for kraver in kravers if shares.get(kraver, 0) < lethal[kraver]]
        if survivors and (left := pool - sum(shares.values())):
            reasons.append(
                Why.DAMAGE_LEFT_OVER(PRECISION_RULE, "17.3.9", left=left, cards=survivors)
            )
        return reasons

    decision = Divide(attack.controller, Ask.PRECISION(PRECISION_RULE, count=pool), kravers)
    decision.total, decision.least = pool, min(pool, sum(lethal.values()))
    decision.caps = list(caps.values() if decision.least == pool else lethal.values())
    decision.check = check
    shares = dict(game.ask(decision))
    attack.split = {kraver: shares[kraver] for kraver in kravers if shares.get(kraver)}
    parts = [Flow.SHARE(share=share, card=kraver) for kraver, share in attack.split.items()]
    game.record(Aside.PRECISION(PRECISION_RULE, player=attack.controller, shares=parts))
    later = list(attack.split)[1:]
    if any(
        k.is_ready and (values.texts(game, k, v.Continuous) or _will_defend(game, attack, k))
        for k in later
    ):
        game.record(Gap.PRECISION_ORDER(PRECISION_RULE, "17.3.9"))


def _will_defend(game: Game, attack: Attack, kraver: GameObject) -> bool:
    return bool(values.ethos(game, kraver, Ethos.DEFENSE)) and not no_defense(game, attack, kraver)
