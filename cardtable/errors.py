"""The base of the exception hierarchy, and the errors that every layer raises."""

from cardtable.localization import N_

BOARD_CHANGED_MESSAGE = N_("Another board is on the table now, so nothing was changed")


class CardTableError(Exception):
    """The base class of every exception that Card Table defines."""


class InvalidInputError(CardTableError, ValueError):
    """A file, typed text or a requested move is invalid. The message is for the user."""


class CommandRejectedError(CardTableError):
    """A command's precondition failed, and no state changed. The status line shows the message."""


class MoveRejectedError(CommandRejectedError):
    """A call, card or claim was rejected, and no state changed. The table shows the message by the cards."""


class OperationFailedError(CardTableError):
    """An operation failed, and no state changed. A message box shows `headline` and `detail`."""

    def __init__(self, headline: str, detail: str) -> None:
        super().__init__(f"{headline} {detail}")
        self.headline = headline
        self.detail = detail
