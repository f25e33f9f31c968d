"""The error with which an action refuses its input."""


class Invalid(Exception):
    """Refuses an action. Nothing is stored, and the message shows beside `field`, or else as a toast."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
