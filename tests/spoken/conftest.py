from types import SimpleNamespace

import pytest

from regression_geometry.narration.spoken import read_aloud


@pytest.fixture(scope="session")
def read():
    def read(say, notation="typst", language="en", pronounce=None):
        tokens = read_aloud(say, notation=notation, language=language, pronounce=pronounce or {})
        joined = {
            field: " ".join(filter(None, (getattr(token, field) for token in tokens)))
            for field in ("text", "spoken", "voiced")
        }
        return SimpleNamespace(tokens=tokens, **joined)

    return read
