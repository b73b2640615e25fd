import json
import multiprocessing
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import huggingface_hub.constants
import numpy as np
import onnx
import onnxruntime
import pytest
from piper import PiperConfig

from regression_geometry.cache import Cache
from regression_geometry.files import write_whole
from regression_geometry.narration import jobs, voices
from regression_geometry.narration.model import DEFAULT_VOICE, Clip, Line, Speaker
from regression_geometry.narration.narrate import language_of, narrate
from regression_geometry.narration.network import Network
from regression_geometry.problems import LectureError, Place

TWO_SENTENCES = "The line passes through the mean. Its slope is still free."


def test_the_network_sounds_as_the_voice_does_unchanged():
    files = voices.locate(DEFAULT_VOICE)
    config = PiperConfig.from_dict(json.loads(files.config))
    network = Network(onnx.load(files.path), replace(config, noise_scale=0, noise_w_scale=0))
    ids = [1, 0, *[41, 0, 59, 0, 24, 0, 14, 0, 74, 0, 26, 0, 3, 0] * 32, 2]
    plan = network.plan(ids)
    ours = network.speak(plan, np.ceil(plan.lengths).astype(np.int64))
    inputs = {"input": [ids], "input_lengths": [len(ids)], "scales": [0.0, 1.0, 0.0]}
    stock = onnxruntime.InferenceSession(files.path).run(None, inputs)[0].ravel()
    assert len(ours) > 5 * config.sample_rate, "too short to need more than one window"
    np.testing.assert_allclose(ours, stock, atol=1e-3)


def test_another_process_makes_the_same_bytes(booth, tmp_path):
    booth.say(Line("Something else first."))
    (here,) = booth.say(Line("Take a parabola."))
    cache = Cache(tmp_path / "other")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        ((there,),) = narrate([[Line("Take a parabola.")]], Speaker(), cache, pool)
    assert here == there
    assert booth.cache.get(here.sound) == cache.get(there.sound)


def test_no_consonant_comes_between_two_vowels(booth):
    (plain,) = booth.say(Line("This triangle."))
    (spelt,) = booth.say(Line("This triangle."), pronounce=(("triangle", "[[tɹˈaɪaŋɡəl]]"),))
    assert booth.cache.get(plain.sound) == booth.cache.get(spelt.sound)


def test_only_what_changed_or_was_lost_is_made_again(booth):
    first = booth.say(Line("One."), Line(""), Line("Two."), Line("One."))
    assert (booth.executor.submitted, first[1]) == (2, Clip())
    booth.say(Line("One.", Place("moved.yaml", 9)), Line("Three."))
    assert booth.executor.submitted == 1
    booth.say(Line("Two points."))
    booth.say(Line("One."), Line("Two points."), pronounce=(("Two", "three"),))
    assert booth.executor.submitted == 1

    entries = booth.cache.root / "entries"
    (entries / first[0].sound).unlink()
    (entries / first[2].sound).write_bytes((entries / first[2].sound).read_bytes()[:999])
    assert booth.say(Line("One."), Line(""), Line("Two."), Line("One.")) == first
    assert booth.executor.submitted == 2


def test_a_cached_run_needs_no_executor_and_no_heavy_library(booth):
    booth.say(Line("One."))
    program = """
import pathlib, sys
from regression_geometry.cache import Cache
from regression_geometry.narration.model import Line, Speaker
from regression_geometry.narration.narrate import narrate
narrate([[Line("One.")]], Speaker(), Cache(pathlib.Path(sys.argv[1])), None, progress=None)
print(*{"piper", "onnx", "onnxruntime", "huggingface_hub", "av", "pydub"} & set(sys.modules))
"""
    command = [sys.executable, "-c", program, booth.cache.root]
    assert subprocess.check_output(command, text=True).strip() == ""


def test_a_downloaded_voice_speaks_without_the_network(tmp_path, monkeypatch):
    voices.locate(DEFAULT_VOICE)
    monkeypatch.setenv("HF_HUB_CACHE", huggingface_hub.constants.HF_HUB_CACHE)
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    for name in "HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(name, str(tmp_path))
    program = """
import os, sys
def watch(event, details):
    online = event in ("socket.connect", "socket.getaddrinfo")
    loading = event == "import" and details[0] == "onnxruntime"
    if online or (loading and "ORT_DISABLE_TELEMETRY" not in os.environ):
        os._exit(3)
sys.addaudithook(watch)
from regression_geometry.narration import jobs, voices
jobs.synthesise(voices.locate(sys.argv[1]), jobs.Synthesis(("One.",), 1, None))
"""
    subprocess.run([sys.executable, "-c", program, DEFAULT_VOICE], check=True)
    assert not list(tmp_path.rglob("deviceid")), "onnxruntime has started its telemetry"


def test_pace_follows_the_slot_and_the_speed(booth):
    def pause(clip):
        return clip.words[6].start - clip.words[5].end

    (natural,) = booth.say(Line(TWO_SENTENCES))
    tight, roomy, quick = booth.say(
        Line(TWO_SENTENCES, slot=natural.duration - 0.3),
        Line(TWO_SENTENCES, slot=60),
        Line(TWO_SENTENCES, speed=2),
    )
    assert natural.duration - 0.8 < tight.duration <= natural.duration - 0.5
    assert natural.duration + 0.7 < roomy.duration < natural.duration + 1.2
    assert 0.25 <= pause(tight) < pause(natural) < pause(roomy) < 1.3
    assert quick.words[5].end == pytest.approx(natural.words[5].end / 2, rel=0.1)
    for clip in natural, tight, roomy, quick:
        assert clip.words[0].start < 0.05
        assert all(a.start < a.end <= b.start for a, b in pairwise(clip.words))

    (estimated,) = booth.say(Line(TWO_SENTENCES), voice="none")
    assert (estimated.sound, booth.executor.submitted) == (None, 0)
    assert estimated.duration == pytest.approx(natural.duration, rel=0.15)
    assert booth.say(Line(TWO_SENTENCES, slot=tight.duration), voice="none")[0].words


@pytest.mark.parametrize("voice", [DEFAULT_VOICE, "none"])
def test_every_overrun_is_reported_with_its_place(booth, voice):
    places = [Place("a.yaml", 3), Place("a.yaml", 7)]
    with pytest.raises(LectureError, match=r"\d\.\d s too long.*cut about \d+ words") as caught:
        booth.say(*(Line(TWO_SENTENCES, place, slot=1) for place in places), voice=voice)
    assert [problem.place for problem in caught.value.problems] == places


def test_faults_in_the_text_come_together_before_any_work(booth, tmp_path):
    with pytest.raises(LectureError) as caught:
        booth.say(
            Line("Fine."),
            Line("Gone.", recording=tmp_path / "gone.wav"),
            Line("Rushed.", speed=9),
            Line("word " * 3000),
            Line("Timed.", word_times=(("Timed", 1),)),
        )
    assert (len(caught.value.problems), booth.executor.submitted) == (4, 0)


def test_a_named_voice_gives_its_language_without_a_download():
    assert language_of(Speaker("de_DE-thorsten-medium")) == "de"
    with pytest.raises(LectureError, match="--voice"):
        language_of(Speaker("thorsten"))


def test_a_voice_that_cannot_be_downloaded_gives_one_message(booth, monkeypatch, caplog):
    voices.locate(DEFAULT_VOICE)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}/{{filename}}"
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", address)
        assert booth.say(Line("One."))[0].sound
        with pytest.raises(LectureError, match="--voice") as caught:
            booth.say(Line("One."), Line("Two."), voice="en_US-absent-medium")
    assert "refused" in str(caught.value.__cause__)
    assert (len(caught.value.problems), caplog.messages) == (1, [])


def test_a_voice_is_still_found_after_another_has_brought_a_newer_revision(tmp_path, monkeypatch):
    repository = tmp_path / "models--rhasspy--piper-voices"
    model = repository / "snapshots/older/en/en_US/some/low/en_US-some-low.onnx"
    for path in model, Path(f"{model}.json"), repository / "snapshots/newer/other":
        write_whole(path, b"{}")
    write_whole(repository / "refs/main", b"newer")
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    assert voices.locate("en_US-some-low").path == str(model)


def test_a_local_voice_reaches_a_worker_that_cannot_see_its_file(booth, tmp_path, monkeypatch):
    files = voices.locate(DEFAULT_VOICE)
    model = Path(shutil.copy(files.path, tmp_path / "my voice.onnx"))
    config = json.loads(files.config) | {"espeak": {"voice": "de"}, "language": {"code": "de_DE"}}
    Path(f"{model}.json").write_text(json.dumps(config))
    synthesise = jobs.synthesise
    monkeypatch.setattr(
        jobs, "synthesise", lambda voice, job: synthesise(replace(voice, path="elsewhere"), job)
    )
    assert language_of(Speaker(str(model))) == "de"
    clips = booth.say(Line("Eins."), Line("Zwei."), Line("Drei."), voice=str(model))
    assert all(clip.duration > 0.2 for clip in clips)

    Path(f"{model}.json").write_text(json.dumps(config | {"espeak": {"voice": "zz-nowhere"}}))
    with pytest.raises(LectureError, match=r"zz-nowhere.*--voice"):
        booth.say(Line("Eins."), voice=str(model))

    model.write_bytes(b"not a voice")
    with pytest.raises(LectureError, match="not a Piper voice") as caught:
        booth.say(Line("Eins."), Line("Zwei."), voice=str(model))
    assert len(caught.value.problems) == 1
