"""What stands between a request and its view: the server, names, limits, roles and workers."""

from rulesite.web.serving import clients as clients
from rulesite.web.serving import hosts as hosts
from rulesite.web.serving import limits as limits
from rulesite.web.serving import responses as responses
from rulesite.web.serving import roles as roles
from rulesite.web.serving import workers as workers
from rulesite.web.serving.roles import one_time_code as one_time_code
from rulesite.web.serving.server import server_for as server_for
from rulesite.web.serving.site import Settings as Settings
from rulesite.web.serving.site import Site as Site
from rulesite.web.serving.site import book_or_404 as book_or_404
from rulesite.web.serving.site import prepare_on_first_visit as prepare_on_first_visit
from rulesite.web.serving.site import site_of as site_of
