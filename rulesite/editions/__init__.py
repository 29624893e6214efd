"""What an import, a removal or a new edition changes, in the same words for command and site."""
