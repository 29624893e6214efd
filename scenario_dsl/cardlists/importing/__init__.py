"""From spreadsheets to a card list, and into the store. Only what imports cards loads this."""

from scenario_dsl.cardlists.importing.cells import paragraphs as paragraphs
from scenario_dsl.cardlists.importing.changes import ListChange as ListChange
from scenario_dsl.cardlists.importing.changes import bring_back as bring_back
from scenario_dsl.cardlists.importing.changes import import_list as import_list
from scenario_dsl.cardlists.importing.changes import remove_list as remove_list
from scenario_dsl.cardlists.importing.changes import usable as usable
from scenario_dsl.cardlists.importing.columns import NAME as NAME
from scenario_dsl.cardlists.importing.columns import TEXT as TEXT
from scenario_dsl.cardlists.importing.columns import Headings as Headings
from scenario_dsl.cardlists.importing.reading import ListFile as ListFile
from scenario_dsl.cardlists.importing.reading import card_from as card_from
from scenario_dsl.cardlists.importing.reading import field_of as field_of
from scenario_dsl.cardlists.importing.reading import layout_of as layout_of
from scenario_dsl.cardlists.importing.reading import list_files as list_files
from scenario_dsl.cardlists.importing.reading import read_lists as read_lists
from scenario_dsl.cardlists.importing.reading import read_pasted as read_pasted
from scenario_dsl.cardlists.importing.reading import used_list as used_list
from scenario_dsl.cardlists.importing.rows import BadRow as BadRow
from scenario_dsl.cardlists.importing.rows import CardRow as CardRow
from scenario_dsl.cardlists.importing.rows import Described as Described
from scenario_dsl.cardlists.importing.rows import Layout as Layout
from scenario_dsl.cardlists.importing.rows import type_parts as type_parts
from scenario_dsl.cardlists.importing.rows import whole_number as whole_number
