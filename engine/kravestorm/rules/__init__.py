"""The rules that change a game: zones, damage, Nekthar, replacement, triggers and priority."""

from engine.kravestorm.rules import damage as damage
from engine.kravestorm.rules import damage_modifiers as damage_modifiers
from engine.kravestorm.rules import deck_and_hand as deck_and_hand
from engine.kravestorm.rules import durations as durations
from engine.kravestorm.rules import entering as entering
from engine.kravestorm.rules import game_end as game_end
from engine.kravestorm.rules import garrison as garrison
from engine.kravestorm.rules import loans as loans
from engine.kravestorm.rules import nekthar as nekthar
from engine.kravestorm.rules import replacements as replacements
from engine.kravestorm.rules import resolution as resolution
from engine.kravestorm.rules import state_checks as state_checks
from engine.kravestorm.rules import status as status
from engine.kravestorm.rules import triggers as triggers
from engine.kravestorm.rules import windows as windows
from engine.kravestorm.rules import zones as zones
from engine.kravestorm.rules.zones import Removal as Removal
