"""The shape of a rulebook: passages, their citations and cross-references, and the book."""
