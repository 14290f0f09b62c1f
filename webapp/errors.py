"""The kinds of error that a person is told of. When one is raised, nothing has changed."""

from webapp.sentences import Text


class UserError(Exception):
    code: str
    """A stable name for the cause, listed in docs/interface.md. A class may give a default."""
    wait_seconds: int | None = None
    """How long until it is worth trying again."""

    def __init__(
        self, message: Text, *, code: str | None = None, wait_seconds: int | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code
        self.wait_seconds = wait_seconds or self.wait_seconds


class Refusal(UserError):
    """The input was not accepted."""

    code = "bad_field"


class NotAllowed(UserError):
    """The request lacks a password, or comes from the wrong place."""


class Missing(UserError):
    """There is no such thing, or none that this browser may know of."""


class WrongTime(UserError):
    """A sound request that cannot be taken just now."""


class TooMany(UserError):
    """A limit was reached."""


class Unavailable(UserError):
    """The fault is ours, and the same request may work in a moment."""

    wait_seconds = 2
    cause = ""
    """For the log."""
