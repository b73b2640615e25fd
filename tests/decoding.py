"""Help for tests that decode finished video."""

from contextlib import contextmanager

import av.logging


@contextmanager
def complaints():
    """Yield a list that gathers FFmpeg's warnings and errors, which PyAV otherwise drops."""
    before = av.logging.get_level()
    av.logging.set_level(av.logging.WARNING)
    av.logging.set_skip_repeated(False)
    try:
        with av.logging.Capture(local=False) as logged:
            yield logged
    finally:
        av.logging.set_level(before)
