"""A run of encoded packets as one string of bytes: their number, their sizes, their contents."""

import struct
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise


def pack(packets: Sequence[bytes]) -> bytes:
    index = struct.pack(f"<I{len(packets)}I", len(packets), *map(len, packets))
    return b"".join([index, *packets])


def unpack(packed: bytes) -> Iterator[bytes]:
    (count,) = struct.unpack_from("<I", packed)
    index = struct.Struct(f"<4x{count}I")
    edges = accumulate(index.unpack_from(packed), initial=index.size)
    return (packed[start:end] for start, end in pairwise(edges))
