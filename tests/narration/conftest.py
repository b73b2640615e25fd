from concurrent.futures import Executor, Future
from types import SimpleNamespace

import av
import numpy as np
import pytest

from regression_geometry.cache import Cache
from regression_geometry.narration.model import DEFAULT_VOICE, Speaker
from regression_geometry.narration.narrate import narrate


class CountingExecutor(Executor):
    """Runs each job at once in this process, so that the voice is loaded only once."""

    submitted = 0

    def submit(self, function, /, *arguments):
        self.submitted += 1
        future = Future()
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


@pytest.fixture
def booth(tmp_path):
    """Narrates one chapter into a fresh cache, and counts the jobs."""
    cache, executor = Cache(tmp_path / "cache"), CountingExecutor()

    def say(*lines, voice=DEFAULT_VOICE, **settings):
        executor.submitted = 0
        return narrate([lines], Speaker(voice, **settings), cache, executor)[0]

    return SimpleNamespace(say=say, cache=cache, executor=executor)


@pytest.fixture(scope="session")
def save_sound():
    def save(path, samples, codec, rate=48_000, layout="mono", **options):
        with av.open(str(path), "w") as container:
            stream = container.add_stream(codec, rate, layout=layout, options=options)
            frame = av.AudioFrame.from_ndarray(samples.astype(np.float32)[None], "flt", "mono")
            frame.sample_rate, frame.pts = 48_000, 0
            container.mux(stream.encode(frame))
            container.mux(stream.encode(None))
        return path

    return save
