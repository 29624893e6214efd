"""The record of what an effect has done, for the words `this way`."""

from engine.kravestorm.state.game import Game
from engine.kravestorm.state.objects import GameObject
from engine.kravestorm.state.pending import Thing
from engine.kravestorm.vocabulary import Deed, Happening, Variable

_NOTED: dict[Happening, tuple[Deed | Variable, ...]] = {
    Happening.BURIED: (Deed.BURIED,),
    Happening.DEALT_DAMAGE: (Deed.DEALT_DAMAGE, Variable.DAMAGE_DEALT),
    Happening.DEPLOYED: (Deed.DEPLOYED,),
    Happening.DESTROYED: (Deed.DESTROYED,),
    Happening.EXHAUSTED: (Deed.EXHAUSTED,),
    Happening.HEALED: (Deed.HEALED, Variable.HP_HEALED),
    Happening.LOSES_HP: (Variable.HP_LOST,),
    Happening.OVERDOSED: (Deed.OVERDOSED,),
    Happening.READIED: (Deed.READIED,),
    Happening.RETURNED: (Deed.RETURNED,),
    Happening.WASTED: (Deed.WASTED,),
    Happening.BURNED: (Deed.BURNED,),
    Happening.DISCARDED: (Deed.DISCARDED,),
}


def happened(game: Game, happening: Happening, subject: Thing, amount: int | None) -> None:
    """Of what a game-state check does, only destroying is the doing of the effect before it."""
    is_its_doing = not game.check_round or happening is Happening.DESTROYED
    if game.doer and is_its_doing and isinstance(subject, GameObject):
        for what in _NOTED.get(happening, ()):
            game.doer.note_done(what, subject, amount or 0)


def done(game: Game, deed: Deed, *cards: GameObject) -> None:
    """For a deed that nothing can trigger on."""
    if game.doer:
        for card in cards:
            game.doer.note_done(deed, card)
