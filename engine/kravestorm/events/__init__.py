"""Everything that a Kravestorm trace can say. The rules are cited where each event is recorded."""

from engine.kravestorm.events.asides import Aside, Gap
from engine.kravestorm.events.changes import Change, Says
from engine.kravestorm.events.procedure import Ask, Flow
from engine.kravestorm.events.reasons import Attempt, Why

__all__ = ["Aside", "Ask", "Attempt", "Change", "Flow", "Gap", "Says", "Why"]
