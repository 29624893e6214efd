"""What differs between editions; docs/editions.md describes the method.

`words` and `fingerprints` reduce an edition to what can be compared, and `matching` pairs the
rules of two. On these stand `changes` and `history`, which have both wordings, and `drift`, which
has only the shipped fingerprints (`baseline`) of the edition that the engine was written for.
"""
