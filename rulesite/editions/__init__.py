"""What an import, a removal or a new edition changes, in the same words for command and site."""

from rulesite.editions import diffs as diffs
from rulesite.editions import imports as imports
from rulesite.editions import removals as removals
from rulesite.editions.diffs import Diff as Diff
from rulesite.editions.diffs import caution as caution
from rulesite.editions.diffs import diff as diff
from rulesite.editions.diffs import editions_json as editions_json
from rulesite.editions.diffs import place_of_change as place_of_change
from rulesite.editions.diffs import unordered as unordered
from rulesite.editions.imports import import_lines as import_lines
from rulesite.editions.removals import consequences as consequences
from rulesite.editions.removals import name_of as name_of
from rulesite.editions.uploads import NEW_GAME as NEW_GAME
from rulesite.editions.uploads import DuplicateError as DuplicateError
from rulesite.editions.uploads import Uploads as Uploads
