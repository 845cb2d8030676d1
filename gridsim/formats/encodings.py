"""Bytes to text, whatever saved them and whatever the locale."""

import codecs

from gridsim.errors import GridsimError


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 with a byte order mark, or CP949 (Korean Windows)."""
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if marked else ("utf-8-sig", "cp949"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise GridsimError("this is not text in UTF-8, UTF-16 or CP949")
