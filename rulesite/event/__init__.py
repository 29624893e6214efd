"""What an event needs: keys, the addresses for phones and, in log/, what judges keep."""

from rulesite.event.addresses import Listening as Listening
from rulesite.event.addresses import Network as Network
from rulesite.event.addresses import is_this_machine as is_this_machine
from rulesite.event.keys import Keyring as Keyring
from rulesite.event.keys import Role as Role
from rulesite.event.keys import key_link as key_link
