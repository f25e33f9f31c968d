"""The one way for an action to say no."""


class Invalid(Exception):
    """Nothing is stored, and the page shows the message: beside `field` if given, else as a toast."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
