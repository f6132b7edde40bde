"""The one way from an entry to Joust's own code."""

from time import process_time

# The operations, as Joust numbers them for every language.
PARAMETER = 0
REFUSE_PARAMETER = 1
MARK = 4
PATH = 5
NOTE = 6


class Host:
    """What stands in for Joust in a unit test. In a game, a subclass asks the real one."""

    is_drawing = False
    seconds = 2.0
    started: float | None = None

    def ask(self, operation: int, arguments: bytes) -> bytes | None:
        """Has Joust carry out an operation, and gives its answer if it has one."""
        return None

    def begin_simulated_game(self) -> None:
        """Outside a game, `time_left` starts again."""
        if type(self) is Host:
            self.started = None

    def time_left(self) -> float:
        if self.started is None:
            self.started = process_time()
        return max(0.0, self.seconds - (process_time() - self.started))


current = Host()
