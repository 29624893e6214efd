"""The Ethos keywords that work in an attack (29.2), and the category that each takes."""

from engine.kravestorm import status, values
from engine.kravestorm.events import Aside, Flow, Gap, Why
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject
from engine.kravestorm.pending import Attack
from engine.kravestorm.questions import Question
from engine.kravestorm.vocabulary import Ethos, EthosKeyword, Keyword, Position
from engine.kravestorm.vocabulary.words import COMBAT_KEYWORDS

RULES = {
    Keyword.LIFESTEAL: "29.2(lifesteal)",
    Keyword.MARTYR: "29.2(martyr)",
    Keyword.OVERWHELM: "29.2(overwhelm)",
    Keyword.PERSISTENT: "29.2(persistent)",
    Keyword.PIERCE: "29.2(pierce)",
    Keyword.PRECISION: "29.2(precision)",
}


def category(game: Game, kraver: GameObject, keyword: Keyword) -> Ethos | None:
    """The category of a keyword, if the Kraver has it. A printed one decides (16.1.6)."""
    for printed in kraver.definition.text(EthosKeyword):
        if printed.keyword is keyword:
            return printed.category
    if not values.has(game, kraver, keyword):
        return None
    if keyword is Keyword.MARTYR:
        return Ethos.DEFENSE
    if keyword is Keyword.PERSISTENT or game.reads_otherwise(Question.COMBAT_KEYWORD_CATEGORY):
        return Ethos.PERMANENT
    return Ethos.ATTACK


def _works(game: Game, kraver: GameObject, keyword: Keyword, *categories: Ethos) -> bool:
    """Whether a keyword that needs its Kraver Ready works now; if it does not, say why."""
    its_category = category(game, kraver, keyword)
    if its_category is None:
        return False
    why = values.inactive(game, kraver)
    if its_category not in categories:
        why = Why.WRONG_CATEGORY("16.1.7", category=its_category)
    if why:
        game.record(Aside.KEYWORD_OFF(card=kraver, keyword=keyword, why=why))
    return why is None


def is_martyr(game: Game, kraver: GameObject) -> bool:
    return _works(game, kraver, Keyword.MARTYR, Ethos.DEFENSE, Ethos.PERMANENT)


def persists(game: Game, kraver: GameObject) -> bool:
    """Whether Persistent keeps an attacker Ready as its attack is committed."""
    if not _works(game, kraver, Keyword.PERSISTENT, Ethos.PERMANENT):
        return False
    rule = RULES[Keyword.PERSISTENT]
    if kraver.attacks:
        game.record(Aside.PERSISTENT_SPENT(rule, card=kraver))
    elif game.reads_otherwise(Question.PERSISTENT_TIMING):
        game.record(Aside.PERSISTENT_INERT(rule, card=kraver))
    else:
        game.record(Aside.PERSISTS(rule, "17.5.4 16.6.4", card=kraver))
        return True
    return False


def arm(game: Game, attack: Attack) -> None:
    """Let the combat keywords that are an Attack Ethos take hold for this attack (16.4.9)."""
    attacker = attack.source
    for keyword in COMBAT_KEYWORDS:
        if keyword in attack.keywords or category(game, attacker, keyword) is not Ethos.ATTACK:
            continue
        if values.negated(game, attacker):
            continue
        attack.keywords.add(keyword)
        rules = "16.4.1 16.4.9 17.2.1(7)"
        game.record(Flow.KEYWORD_ARMED(RULES[keyword], rules, card=attacker, keyword=keyword))


def at_damage(game: Game, attack: Attack) -> set[Keyword]:
    """The combat keywords that work as damage is assigned."""
    attacker, working = attack.source, set(attack.keywords)
    gained = values.in_force(game, attack, lambda modifier: modifier in COMBAT_KEYWORDS)
    working |= {effect.modifier for effect in gained if isinstance(effect.modifier, Keyword)}
    for subject in (attack, attacker):
        values.explain_lack(game, subject, *(k for k in COMBAT_KEYWORDS if k not in working))
    for keyword in COMBAT_KEYWORDS:
        if keyword in working or not attacker.in_play:
            continue
        if category(game, attacker, keyword) is Ethos.ATTACK:
            if why := values.negated(game, attacker):
                game.record(Aside.KEYWORD_OFF(card=attacker, keyword=keyword, why=why))
            else:
                game.record(Gap.KEYWORD_GAINED_LATE("16.4.1", card=attacker, keyword=keyword))
        elif _works(game, attacker, keyword, Ethos.PERMANENT):
            working.add(keyword)
    return working


def waste_early(game: Game, attack: Attack) -> None:
    """The other reading of when Pierce and Lifesteal leave their Kraver Wasted."""
    for keyword in (Keyword.PIERCE, Keyword.LIFESTEAL):
        if keyword in attack.keywords and game.reads_otherwise(Question.WASTED_RIDER_TIMING):
            _waste(game, attack.source, keyword)


def waste_after_damage(game: Game, attack: Attack, keyword: Keyword) -> None:
    if keyword not in attack.keywords or not game.reads_otherwise(Question.WASTED_RIDER_TIMING):
        _waste(game, attack.source, keyword)


def _waste(game: Game, attacker: GameObject, keyword: Keyword) -> None:
    if attacker.in_play:
        status.impose(game, attacker, Position.WASTED, f"{RULES[keyword]} 17.5.3")
