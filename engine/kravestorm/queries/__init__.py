"""Reading a game: current values, what card text refers to, and the choosing of it."""

from engine.kravestorm.queries import amounts as amounts
from engine.kravestorm.queries import attacks as attacks
from engine.kravestorm.queries import dependence as dependence
from engine.kravestorm.queries import descriptions as descriptions
from engine.kravestorm.queries import explanations as explanations
from engine.kravestorm.queries import legality as legality
from engine.kravestorm.queries import matching as matching
from engine.kravestorm.queries import modes as modes
from engine.kravestorm.queries import occurrences as occurrences
from engine.kravestorm.queries import precedence as precedence
from engine.kravestorm.queries import qualities as qualities
from engine.kravestorm.queries import selection as selection
from engine.kravestorm.queries import stats as stats
from engine.kravestorm.queries import targets as targets
from engine.kravestorm.queries import trigger_order as trigger_order
from engine.kravestorm.queries import values as values
