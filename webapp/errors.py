"""The kinds of error that a person is told of. When one is raised, nothing has changed."""

from webapp.sentences import Text


class UserError(Exception):
    code: str
    """A stable name for the cause, listed in docs/interface.md. A class may give a default."""

    def __init__(self, message: Text, *, code: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code or self.code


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

    def __init__(self, message: Text, *, code: str, wait_seconds: int | None = None) -> None:
        super().__init__(message, code=code)
        self.wait_seconds = wait_seconds


class Unavailable(UserError):
    """The fault is ours, and the same request may work in a moment."""
