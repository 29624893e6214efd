"""The subcommands of `rulesite`, grouped by what a user does. `rulesite/cli.py` lists them."""
