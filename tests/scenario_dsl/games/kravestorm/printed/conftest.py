# The plugin would read these cards as it collects, in every worker of every run.
collect_ignore = ["rulings"]
