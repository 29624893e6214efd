"""Keeps scenarios from holding up readers, or each other.

Threads share one interpreter lock and cannot be stopped, and what a scenario costs is known only
by running it. So under a threaded server a view marked `@runs_scenarios` is answered by a runner:
a process with its own copy of the site. A request gets half a second in the quick lane. If that
is not enough, it is dropped there and starts again in the slow lane, which has one runner at a low
priority and a short queue. A judge's save goes first in the quick lane, and has a slow lane of
its own.
"""

from rulesite.web.workers.budget import finish_here
from rulesite.web.workers.dispatch import attach, runs_scenarios, saves, start

__all__ = ["attach", "finish_here", "runs_scenarios", "saves", "start"]
