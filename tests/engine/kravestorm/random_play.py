"""Players who do anything legal at random, and also try things that may not be."""

from contextlib import suppress
from itertools import islice
from random import Random

from engine import kravestorm as k
from engine.kernel import CannotRule, Decider, Priority, Reading, Roll, Trace
from engine.kravestorm.events.silences import Question
from engine.kravestorm.vocabulary import Phase

ACTIONS = 14
RESPONSES_TO_AN_ACTION = 6


class RandomPlay(Decider):
    """One game, which the board and the seed settle. Subclasses watch it through the hooks."""

    def __init__(self, board, seed):
        self.rng = Random(seed)
        self.readings = {q.id: self.rng.choice((q.default, q.other)) for q in Question}
        self.board = board
        self.trace = Trace(self.after_step)
        self.game = None
        self.responses_left = RESPONSES_TO_AN_ACTION

    def after_step(self, step):
        pass

    def before_acting(self):
        pass

    def objections(self, action):
        return k.objections(self.game, action)

    def take(self, action):
        return k.take(self.game, action)

    def play(self):
        """To say that it cannot rule is a proper way for the engine to stop."""
        with suppress(CannotRule):
            self.play_on()
        return self

    def play_on(self):
        game = self.game = k.lay_out(self.board, self, self.trace)
        k.settle(game)
        for _ in range(ACTIONS):
            if game.winner:
                break
            self.before_acting()
            self.responses_left = RESPONSES_TO_AN_ACTION
            self.take(self.any_action(self.rng.choice(game.players)))
            if not game.winner:
                self.before_acting()
                self.take(self.legal_action(game.active))
        if not game.winner:
            self.before_acting()
        self.take(k.CallTime())

    def decide(self, decision):
        if isinstance(decision, Reading):
            return self.readings[decision.question]
        if isinstance(decision, Priority):
            self.before_acting()
            return self.response(decision.chooser)
        answer = self.rng.choice(list(islice(decision.options(), 40)))
        one_face = isinstance(decision, Roll) and self.rng.random() < 0.5
        return (self.rng.choice(answer),) if one_face else answer

    def response(self, player):
        if not self.responses_left or self.rng.random() < 0.6:
            return None
        self.responses_left -= 1
        action = self.any_action(player)
        return self.legal_action(player) if self.objections(action) else action

    def legal_action(self, player):
        offers = list(k.offers(self.game, player))
        dull = k.ProduceNekthar | k.GoTo | k.MoveKraver
        offers.sort(key=lambda offer: self.rng.random() * (3 if isinstance(offer, dull) else 1))
        return next((offer for offer in offers if not self.objections(offer)), None)

    def any_action(self, player):
        """Mostly illegal: any card from anywhere, with any mode, X, target and payment."""
        game, choice = self.game, self.rng.choice
        known = [card.now for card in game.cards if not card.now.is_unknown]
        own = [card for card in (*player.hand, *player.in_play()) if not card.is_unknown]
        card, other = (choice(choice((own, own, known)) or known) for _ in range(2))
        thing = choice(
            choice((known, game.players, game.stack or known, game.active.in_play())) or known
        )
        targets, number = choice((None, (thing,), (thing, other))), choice((None, None, 1, 2))
        payment = choice((k.Payment(), k.Payment(), k.Payment((other,)), k.Payment(burying=other)))
        if self.rng.random() < 0.02:
            return k.Concede(player) if game.under_way or game.window else k.BeginGame()
        return choice(
            (
                k.Play(player, card, number, choice((None, None, 2)), targets, payment),
                k.Play(player, card, targets=targets),
                k.Activate(player, card, number, None, targets, payment),
                k.DeclareAttack(player, card, choice((None, *game.players)), payment),
                k.MoveKraver(player, card, self.rng.randint(0, 5)),
                k.Withdraw(player, card),
                k.Kinswap(player, card, other),
                k.ProduceNekthar(player, card, choice((None, other))),
                k.GoTo(choice(list(Phase)[:5])),
            )
        )
