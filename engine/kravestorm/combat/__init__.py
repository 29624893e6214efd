"""An attack (chapter 17), and the Ethos keywords that work in one."""

from engine.kravestorm.combat.attack import DeclareAttack as DeclareAttack
