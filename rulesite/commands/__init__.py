"""The subcommands of `rulesite`, grouped by what a user does. `rulesite/cli.py` lists them."""

from rulesite.commands.options import group_data_option as group_data_option
from rulesite.commands.options import wants_json as wants_json
from rulesite.commands.output import UNUSABLE_INPUT as UNUSABLE_INPUT
from rulesite.commands.output import print_error as print_error
from rulesite.commands.output import spell_for_any_encoding as spell_for_any_encoding
