"""What people touch: search, the site, the JSON API and the `rulesite` command."""
