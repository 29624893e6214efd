"""The subcommands of `rulesite`: each public module defines one, named `command`."""
