"""What the runtime raises."""


class GameError(ValueError):
    """A request that the game cannot honour: an illegal choice, an unknown mode, a bad deck or save."""

    blames_cards = False

    def __init__(self, message: str, *, blames_cards: bool = False) -> None:
        super().__init__(message)
        self.blames_cards = blames_cards  # the fault is in a deck or a file, and not in how it was asked for


class HandlerError(RuntimeError):
    """A compiled ability failed. `file` and `line` are those of its source."""

    def __init__(self, what: str, file: str, line: int, cause: BaseException) -> None:
        why = str(cause) if isinstance(cause, GameError) else repr(cause)
        super().__init__(f"{file}:{line}: {what} failed while the game was running: {why}")
        self.file = file
        self.line = line

    def __reduce__(self) -> tuple[object, ...]:  # or it could not leave a worker process
        return RuntimeError.__new__, (type(self), *self.args), self.__dict__


class GameOver(Exception):
    """Unwinds whatever is running once the result is known."""


class Runaway(Exception):
    """The game has run too long without a decision, or made too many cards."""


class Rehearsed(Exception):
    """Ends the rehearsal of a payment. Its argument says whether all was paid."""
