"""Pages that are one HTML file and need no network: a book, and the frame for any other."""

from rulesite.reference.offline.file import file_name as file_name
from rulesite.reference.offline.file import offline_file as offline_file
from rulesite.reference.offline.file import standalone_page as standalone_page
