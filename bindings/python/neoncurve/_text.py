"""Passphrases and files' contents, which come as text or as bytes."""

from __future__ import annotations

import contextlib
import os

from ._errors import InvalidArgument, InvalidFormat
from ._options import Buffer

_LONGEST_PATH = 4096
_NOT_CONTENTS = "pass the file's contents, as Path(name).read_bytes() gives them"


def encoded(data: Buffer | str) -> Buffer:
    """Text as UTF-8. What Python could not decode in `os.environ` or `sys.argv` is put back."""
    if not isinstance(data, str):
        return data
    with contextlib.suppress(UnicodeEncodeError):  # That exception would carry the text.
        return data.encode(errors="surrogateescape")
    raise InvalidArgument("the text holds a lone surrogate, which has no encoding")


def _is_listed(path: str) -> bool:
    """Whether a path exists, without giving the system a name that it has not listed itself.

    The text is usually a key, and a network file system would send it to its server.
    """
    drive, rest = os.path.splitdrive(os.path.normcase(path))
    if len(drive) > len("c:"):  # The name of a Windows server.
        return False
    found = drive + (os.sep if rest.startswith(os.sep) else os.curdir)
    for part in rest.split(os.sep):
        try:
            if part.strip(".") and part not in map(os.path.normcase, os.listdir(found)):
                return False
        except PermissionError:  # A directory that can be entered but not read.
            return os.path.lexists(path)
        except OSError:
            return False
        found = os.path.join(found, part)
    return os.path.lexists(found)


def contents(data: Buffer | str, *, secret: bool) -> Buffer:
    """Refuses a file's name in place of its contents: some names are valid bare keys."""
    if isinstance(data, os.PathLike):
        raise TypeError(f"this is a path; {_NOT_CONTENTS}")
    raw = encoded(data)
    if isinstance(raw, bytes) and 0 < len(raw) < _LONGEST_PATH:
        name = data if isinstance(data, str) else raw.decode(errors="surrogateescape")
        if "\n" not in name and (_is_listed if secret else os.path.lexists)(name):
            raise InvalidFormat(f"this is the name of a file; {_NOT_CONTENTS}")
    return raw
