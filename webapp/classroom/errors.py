"""The ways in which a class says no, beside a plain Refusal. Each message is for the reader."""


class WrongTime(Exception):
    """A sound request that the class or its round cannot take just now."""


class Missing(Exception):
    """No such class, seat or round, or none that this browser may know of."""
