"""A BLOB column holds zlib-compressed JSON."""

import zlib

from storage.errors import Damaged


def pack(data: bytes) -> bytes:
    return zlib.compress(data)


def unpack(blob: bytes) -> bytes:
    try:
        return zlib.decompress(blob)
    except zlib.error:
        raise Damaged() from None
