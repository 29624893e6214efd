"""Rulebooks as data: the model, the plain-language editions and readers for official files.

The modules of this package are private to Rulesite.
"""
