"""A reader for each publisher's book that structure alone cannot read."""

from rules_text.readers.publishers import fab as fab
from rules_text.readers.publishers import kravestorm as kravestorm
from rules_text.readers.publishers import redfaction as redfaction
from rules_text.readers.publishers import wonders as wonders
