"""What games of cards in piles share in the language: boards, references, facts and verdicts.

A game describes its cards' figures and states once, in its `Table`. The picture, the facts that can
be expected, the verdict and `--bless` all follow from that.
"""
