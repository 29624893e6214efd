"""The combat chain (7)."""
