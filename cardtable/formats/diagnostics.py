"""Reader diagnostics (errors and warnings), and input size limits."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardtable.localization import _, ngettext
from cardtable.model.board import Board
from cardtable.model.cards import Card
from cardtable.model.hands import InvalidDealError

MEGABYTE = 1024 * 1024
MAX_FILE_SIZE = 128 * MEGABYTE
MAX_RECORD_SIZE = MEGABYTE
MAX_DIAGNOSTICS = 100


class Diagnostic(NamedTuple):
    line_number: int  # in a dealing-machine file, the record's number
    message: str
    is_warning: bool = False  # the input is valid, but part of it may have been skipped
    columns: tuple[int, int] | None = None  # the span of the invalid card
    is_lossy: bool = True  # False for a warning that skips no input
    error_type: type[InvalidDealError] | None = None
    duplicate_card: Card | None = None

    @classmethod
    def from_error(cls, line_number: int, error: InvalidDealError, deal_name: str) -> Diagnostic:
        message = error.format_message(deal_name)
        return cls(line_number, message, error_type=type(error), duplicate_card=error.duplicate_card)

    @property
    def message_with_line(self) -> str:
        return _("Line {line_number}: {message}").format(line_number=self.line_number, message=self.message)

    def format_with_location(self, source_name: str) -> str:
        return f"{source_name}:{self.line_number}: {'note: ' if self.is_warning else ''}{self.message}"


type ReadItem = Board | Diagnostic
# A reader yields this during a long stretch with no item, so that its caller stays responsive.
HEARTBEAT = Diagnostic(0, "", is_warning=True, is_lossy=False)


@dataclass
class DiagnosticLog:
    """The first MAX_DIAGNOSTICS errors, as many warnings, and the total count of each."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    error_count: int = 0
    warning_count: int = 0
    has_lossy_warning: bool = False

    @property
    def has_losses(self) -> bool:
        """Whether the input holds anything that its boards do not."""
        return self.error_count > 0 or self.has_lossy_warning

    def add(self, diagnostic: Diagnostic) -> bool:
        """Count `diagnostic`, and return whether it is within MAX_DIAGNOSTICS and was therefore stored."""
        if diagnostic.is_warning:
            self.warning_count += 1
            count = self.warning_count
            if diagnostic.is_lossy:
                self.has_lossy_warning = True
        else:
            self.error_count += 1
            count = self.error_count
        if count > MAX_DIAGNOSTICS:
            return False
        self.diagnostics.append(diagnostic)
        return True

    def copy(self) -> DiagnosticLog:
        return replace(self, diagnostics=list(self.diagnostics))

    def describe_overflow(self) -> list[str]:
        lines = []
        if (count := self.error_count - MAX_DIAGNOSTICS) > 0:
            template = ngettext(
                "and {count} more problem ({total} in all)", "and {count} more problems ({total} in all)", count
            )
            lines.append(template.format(count=count, total=self.error_count))
        if (count := self.warning_count - MAX_DIAGNOSTICS) > 0:
            template = ngettext(
                "and {count} more note ({total} in all)", "and {count} more notes ({total} in all)", count
            )
            lines.append(template.format(count=count, total=self.warning_count))
        return lines


def sanitise_text(text: str) -> str:
    """Return `text` on one line, with control characters replaced so that it is safe to print on a terminal."""
    if text.isprintable():
        return text
    return "".join(map(_sanitise_character, text))


def _sanitise_character(character: str) -> str:
    if character.isprintable():
        return character
    return " " if character.isspace() else "�"


def quote_excerpt(text: str) -> str:
    return f'"{sanitise_text(text[:30])}{"…" if len(text) > 30 else ""}"'


def format_deal_name(number: int | None, position: int) -> str:
    return _("board {number}").format(number=number) if number else _("deal {number}").format(number=position)
