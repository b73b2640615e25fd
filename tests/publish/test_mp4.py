import av
import numpy as np
import pytest
from decoding import complaints

from regression_geometry.publish.aac import encode_sound
from regression_geometry.publish.captions import Caption
from regression_geometry.publish.mp4 import write_mp4
from regression_geometry.video.encoder import SegmentEncoder
from regression_geometry.video.format import Format
from regression_geometry.video.packets import unpack

FORMAT = Format(128, 72, 30)
AWKWARD = r"costs $10 {\b1} \N <i>&amp; --> #;= R² é 数学"


def segment(frames, format=FORMAT, rgb=(20, 30, 40)):
    encoder = SegmentEncoder(format)
    pixels = np.full((format.height, format.width, 4), (*rgb[::-1], 0), np.uint8)
    encoder.add(pixels, [(0, 0, format.width, format.height)])
    encoder.hold(frames - 1)
    return encoder.finish()


def write(path, segments, sound=(), format=FORMAT, **details):
    details = {"title": "T", "chapters": [], "captions": [], "language": "en"} | details
    write_mp4(path, format, segments, sound, **details)
    return path


def decode(path, **stream):
    with complaints() as logged, av.open(path) as file:
        frames = list(file.decode(**stream))
    assert logged == []
    return frames


def samples(path):
    return np.concatenate([frame.to_ndarray()[0] for frame in decode(path, audio=0)])


def chirp(seconds):
    time = np.arange(round(seconds * 48_000)) / 48_000
    return (0.4 * np.sin(2 * np.pi * (200 + 150 * time) * time)).astype(np.float32)


@pytest.mark.parametrize("fps", [1, 7, 30, 120])
def test_frames_are_evenly_spaced_and_sound_ends_with_them(tmp_path, fps):
    format = Format(128, 72, fps)
    path = write(tmp_path / "a.mp4", (segment(n, format) for n in (17, 1, 5)), format=format)
    frames = decode(path, video=0)
    assert [frame.time * fps for frame in frames] == pytest.approx(range(23))
    assert [n for n, frame in enumerate(frames) if frame.key_frame] == [0, 17, 18]
    with av.open(path) as file:
        picture, sound = file.streams
        assert picture.average_rate == fps
        assert (sound.start_time, sound.duration) == (0, round(23 / fps * 48_000))


@pytest.mark.parametrize("seconds", [1.0, 2.0, 3.0])
def test_sound_is_sample_accurate_and_cut_or_padded_to_the_picture(tmp_path, seconds):
    sound = chirp(seconds)
    blocks = np.split(sound, [0, 1, 700, 30_001])
    found = samples(
        write(tmp_path / "a.mp4", [segment(23), segment(37)], unpack(encode_sound(blocks)))
    )
    expected = np.pad(sound, (0, 96_000))[:96_000]
    assert len(found) == 96_000
    errors = [np.std(np.roll(found, shift) - expected) for shift in (-1, 0, 1)]
    assert errors[1] < min(errors[0], errors[2]) / 2


def test_sound_does_not_depend_on_its_blocks():
    sound = chirp(0.5)
    assert encode_sound([sound]) == encode_sound(np.array_split(sound, 37))


def test_without_sound_the_track_is_silent(tmp_path):
    assert not samples(write(tmp_path / "a.mp4", [segment(45)])).any()


@pytest.mark.parametrize(
    "rgb", [(0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 255, 0), (0, 0, 255), (88, 196, 221)]
)
def test_colours_are_tagged_bt709_and_survive(tmp_path, rgb):
    (frame,) = decode(write(tmp_path / "a.mp4", [segment(1, rgb=rgb)]), video=0)
    assert frame.format.name == "yuv420p"
    assert (frame.colorspace, frame.color_primaries, frame.color_trc, frame.color_range) == (1,) * 4
    y, u, v = (bytes(plane)[0] for plane in frame.planes)
    luma = (y - 16) * 255 / 219
    red, blue = luma + 1.5748 * (v - 128) * 255 / 224, luma + 1.8556 * (u - 128) * 255 / 224
    green = (luma - 0.2126 * red - 0.0722 * blue) / 0.7152
    assert (red, green, blue) == pytest.approx(rgb, abs=3)


def test_titles_chapters_and_captions_keep_their_text_and_times(tmp_path):
    chapters = [(AWKWARD, 0, 37 / 30), ("é" * 200, 37 / 30, 3)]
    captions = [Caption(0.25, 1.5, (AWKWARD, "second")), Caption(2, 9, ("cut at the end",))]
    path = write(
        tmp_path / "лекция 'one': %d.mp4",
        [segment(37), segment(53)],
        title=AWKWARD,
        chapters=chapters,
        captions=captions,
        language="de",
    )
    assert len(decode(path, video=0)) == 90
    with av.open(path) as file:
        assert file.metadata["title"] == AWKWARD
        assert [
            (
                mark["metadata"]["title"],
                *(float(mark[at] * mark["time_base"]) for at in ("start", "end")),
            )
            for mark in file.chapters()
        ] == chapters
        (track,) = file.streams.subtitles
        assert (track.name, track.language, file.streams.audio[0].language) == (
            "mov_text",
            "deu",
            "deu",
        )
        assert [
            (packet.pts, packet.duration, bytes(packet)[2:].decode())
            for packet in file.demux(track)
            if packet.size > 2
        ] == [(250, 1250, f"{AWKWARD}\nsecond"), (2000, 1000, "cut at the end")]


def test_the_index_comes_first_and_the_bytes_repeat(tmp_path):
    first, second = (write(tmp_path / name, [segment(40)]).read_bytes() for name in "ab")
    assert first == second
    assert first.index(b"moov") < first.index(b"mdat")


def test_seeking_lands_on_the_segment(tmp_path):
    with av.open(write(tmp_path / "a.mp4", [segment(40), segment(40), segment(40)])) as file:
        file.seek(2 * av.time_base)
        assert next(file.decode(video=0)).time == pytest.approx(40 / 30)


@pytest.mark.parametrize("written", [0, 1])
def test_a_failure_leaves_the_earlier_file_alone(tmp_path, written):
    path = write(tmp_path / "a.mp4", [segment(3)])
    before = path.read_bytes()

    def segments():
        yield from [segment(9)] * written
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write(path, segments())
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]
