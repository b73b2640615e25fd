"""A run of encoded packets as one string of bytes: their number, an index, their contents."""

import struct
from collections.abc import Iterator, Sequence

Packet = tuple[bytes, bool]  # its content, and whether decoding can start there

_COUNT = struct.Struct("<I")
_ENTRY = struct.Struct("<I?")


def pack(packets: Sequence[Packet]) -> bytes:
    index = (_ENTRY.pack(len(content), is_key) for content, is_key in packets)
    return b"".join([_COUNT.pack(len(packets)), *index, *(content for content, _ in packets)])


def unpack(packed: bytes) -> Iterator[Packet]:
    start = _COUNT.size + _COUNT.unpack_from(packed)[0] * _ENTRY.size
    for size, is_key in _ENTRY.iter_unpack(packed[_COUNT.size : start]):
        yield packed[start : start + size], is_key
        start += size
