"""Precision (29.2): the attacker's controller divides the damage among the defenders."""

from engine.kernel import Divide, Note
from engine.kravestorm import blows, values
from engine.kravestorm.events import Aside, Ask, Flow, Gap, Why
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject
from engine.kravestorm.pending import Attack
from engine.kravestorm.questions import Question
from engine.kravestorm.vocabulary import Continuous, Ethos, Keyword

RULE = "29.2(precision)"


def split_early(game: Game, attack: Attack) -> None:
    """The other reading of when the split is chosen."""
    if Keyword.PRECISION in attack.keywords and game.reads_otherwise(
        Question.PRECISION_SPLIT_TIMING
    ):
        split(game, attack)


def split(game: Game, attack: Attack) -> None:
    kravers, pool = list(attack.defender.garrison), blows.strength(game, attack).total
    if not kravers or not pool:
        return
    lethal = {k: blows.Blow(game, k).needed(pool + 1) for k in kravers}
    # What a Defense Ethos will make lethal is not known yet, so more may be set aside for it.
    caps = {k: pool if _will_defend(game, k) else lethal[k] for k in kravers}

    def check(shares: dict[GameObject, int]) -> list[Note]:
        reasons = [
            Why.MORE_THAN_LETHAL("17.3.9", card=kraver, share=share, lethal=lethal[kraver])
            for kraver, share in shares.items()
            if share > caps[kraver]
        ]
        survivors = [kraver for kraver in kravers if shares.get(kraver, 0) < lethal[kraver]]
        if survivors and (left := pool - sum(shares.values())):
            reasons.append(Why.DAMAGE_LEFT_OVER(RULE, "17.3.9", left=left, cards=survivors))
        return reasons

    decision = Divide(attack.controller, Ask.PRECISION(RULE, count=pool), kravers)
    decision.total, decision.least = pool, min(pool, sum(lethal.values()))
    decision.caps = list(caps.values() if decision.least == pool else lethal.values())
    decision.check = check
    shares = dict(game.ask(decision))
    attack.split = {kraver: shares[kraver] for kraver in kravers if shares.get(kraver)}
    parts = [Flow.SHARE(share=share, card=kraver) for kraver, share in attack.split.items()]
    game.record(Aside.PRECISION(RULE, player=attack.controller, shares=parts))
    later = list(attack.split)[1:]
    if any(k.is_ready and (k.definition.text(Continuous) or _will_defend(game, k)) for k in later):
        game.record(Gap.PRECISION_ORDER(RULE, "17.3.9"))


def _will_defend(game: Game, kraver: GameObject) -> bool:
    return bool(kraver.definition.ethos(Ethos.DEFENSE)) and not values.inactive(game, kraver)
