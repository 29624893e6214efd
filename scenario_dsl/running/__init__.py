"""From a scenario to its result: the script, every branch of it, and the verdict."""
