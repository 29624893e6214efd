"""The judge page as one call: a text and an edit in, plain data out.

What `judge` gives is frozen dataclasses of strings, numbers and tuples. Nothing in it is worked out
later, so it can be sent to another process and drawn there by code that cannot run a scenario.
"""
