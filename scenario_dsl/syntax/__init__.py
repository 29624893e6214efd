"""From a scenario's text to its statements."""
