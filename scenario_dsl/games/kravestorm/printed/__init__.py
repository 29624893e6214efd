"""Reads the text of Kravestorm cards as it is printed."""
