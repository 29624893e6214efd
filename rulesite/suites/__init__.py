"""An author's scenario files, and what running them shows: checks and coverage."""

from rulesite.suites.checking import Checked as Checked
from rulesite.suites.checking import CheckStatus as CheckStatus
from rulesite.suites.checking import Selection as Selection
from rulesite.suites.checking import broken_file as broken_file
from rulesite.suites.checking import check_file as check_file
from rulesite.suites.checking import totals as totals
from rulesite.suites.coverage import CardCoverage as CardCoverage
from rulesite.suites.coverage import Coverage as Coverage
from rulesite.suites.coverage import RuleStatus as RuleStatus
from rulesite.suites.files import STANDARD_INPUT as STANDARD_INPUT
from rulesite.suites.files import Watcher as Watcher
from rulesite.suites.files import files_under as files_under
from rulesite.suites.files import found_in as found_in
from rulesite.suites.files import name_of as name_of
from rulesite.suites.files import none_found as none_found
from rulesite.suites.files import scenarios_in as scenarios_in
from rulesite.suites.suite import ScenarioRun as ScenarioRun
from rulesite.suites.suite import Suite as Suite
from rulesite.suites.suite import suite_in as suite_in
