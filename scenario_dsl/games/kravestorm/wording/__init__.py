"""From the trees of card text back to ability lines: a card's reading."""
