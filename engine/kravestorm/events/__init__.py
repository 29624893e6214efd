"""Everything that a Kravestorm trace can say. The rules are cited where each event is recorded."""

from engine.kravestorm.events.reasons import Aside as Aside
from engine.kravestorm.events.reasons import Attempt as Attempt
from engine.kravestorm.events.reasons import Why as Why
from engine.kravestorm.events.silences import Gap as Gap
from engine.kravestorm.events.silences import Question as Question
from engine.kravestorm.events.steps import Ask as Ask
from engine.kravestorm.events.steps import Change as Change
from engine.kravestorm.events.steps import Flow as Flow
from engine.kravestorm.events.steps import Says as Says
