"""A book as one HTML file that works with no network."""

from rulesite.reference.offline.file import file_name, offline_file

__all__ = ["file_name", "offline_file"]
