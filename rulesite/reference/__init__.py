"""A rulebook as its readers see it, the same for the site and the commands."""
