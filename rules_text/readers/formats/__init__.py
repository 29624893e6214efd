"""Makes a file of any format into clean lines."""

from rules_text.readers.formats.printing import SCATTERED as SCATTERED
from rules_text.readers.formats.source import MAX_MEGABYTES as MAX_MEGABYTES
from rules_text.readers.formats.source import MAX_PDF_MEGABYTES as MAX_PDF_MEGABYTES
from rules_text.readers.formats.source import read_source as read_source
