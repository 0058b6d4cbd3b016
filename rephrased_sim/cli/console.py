"""Standard output, for the commands that print in colour."""

import errno

import rich.console


class Console(rich.console.Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with status 1, which here means that a check failed."""
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")
