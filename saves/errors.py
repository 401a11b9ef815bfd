"""The error for data that could not be kept or fetched."""

from engine.errors import InputError


class StorageError(InputError):
    """A full disk, a read-only folder or the like. It is the user's to mend; play can go on."""
