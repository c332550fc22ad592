"""The exceptions that Soterion raises for bad input and refused actions."""


class BadInput(ValueError):
    """Something that cannot be read: an unknown name, a malformed file, a size past a limit."""

    def at(self, place: str) -> "BadInput":
        """Return a copy with the name of a file or field in front of each line."""
        return BadInput("\n".join(f"{place}: {line}" for line in str(self).splitlines()))


class Refusal(Exception):
    """A well-formed action that cannot happen now. It has changed nothing."""


class RuleRefusal(Refusal):
    """A refusal that comes from a game rule, so the Narrator can force the action."""


class Forbidden(Exception):
    """An action that is not this viewer's to take."""


class Unavailable(Exception):
    """Stored data that cannot be read or written now. It has been left as it was."""
