"""Imported editions in the data folder: keeping, listing, removing and copying them."""
