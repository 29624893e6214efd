"""The table on which any game's scenarios are played: set-up, references, facts and verdicts.

A game gives its zones, figures, traits, own facts and actions, by extending the classes here.
The picture, the facts that can be expected, the verdict and `--bless` all follow from those.
"""
