"""Rule text in a terminal: wrapped and styled for a person, one line a paragraph for a pipe."""

from rich.console import Console
from rich.text import Text

from rules_text.editions.differences import book_differences
from rules_text.model.book import Book
from rules_text.model.passages import Layer
from rulesite.reference.cards import flags_of
from rulesite.reference.wording import edition_notice

_WIDEST = 100


class Terminal:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._console = Console(highlight=False)

    def banner(self) -> None:
        self.line(Text(f"{self._book.title}. {edition_notice(self._book)}", "dim"))

    def heading(self, citation: str, title: Text) -> None:
        self._console.line()
        self.line(Text.assemble((citation, "cyan"), "  ", title, style="bold"))
        if warning := book_differences(self._book).at(citation):
            self.line(Text(f"Warning: {warning.message}", "yellow"), indent=2)
        for flag in flags_of(self._book, citation):
            self.line(Text(f"Flagged: {flag}", "yellow"), indent=2)

    def wording(self, layer: Layer, paragraphs: list[Text]) -> None:
        """Where both layers are shown, the summary is set apart and named each time."""
        if layer is Layer.PLAIN and self._book.has_official:
            first, *rest = paragraphs
            for paragraph in (Text("In plain words: ") + first, *rest):
                self.line(Text.assemble(paragraph, style="dim"), indent=4)
        else:
            for paragraph in paragraphs:
                self.line(paragraph, indent=2)

    def line(self, text: Text, indent: int = 0) -> None:
        width = min(self._console.width, _WIDEST) - indent
        for line in text.wrap(self._console, width) if self._console.is_terminal else [text]:
            self._console.print(Text(" " * indent) + line, soft_wrap=True)
