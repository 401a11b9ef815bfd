"""The one kind of error that is the user's to mend."""

from collections.abc import Collection


class InputError(ValueError):
    """Bad input. The message is one line that names the cause, fit to show as it is."""


def check_choice(kind: str, name: str, choices: Collection[str]) -> None:
    """Refuse a `name` that is not among the `choices` for this `kind` of thing."""
    if name not in choices:
        raise InputError(f"unknown {kind} {name!r}; choose from {', '.join(choices)}")
