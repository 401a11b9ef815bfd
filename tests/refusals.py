"""Any reader gives a value, or else an error of one line."""

from engine.errors import InputError


def read_or_refused(read, *arguments):
    try:
        return read(*arguments)
    except InputError as error:
        assert len(str(error).splitlines()) == 1
        return None
