"""Card lists: from a spreadsheet to cards as printed, and their store in the data folder."""

from scenario_dsl.cardlists.model import CardList as CardList
from scenario_dsl.cardlists.model import ListedCard as ListedCard
from scenario_dsl.cardlists.store import CardStore as CardStore
