import math

import av
import cairo
import numpy as np
import pytest
from decoding import complaints
from hypothesis import example, given
from hypothesis import strategies as st

from regression_geometry.video import encoder, x264
from regression_geometry.video.encoder import SegmentEncoder
from regression_geometry.video.format import Format
from regression_geometry.video.packets import unpack
from regression_geometry.video.yuv import Converter, Picture

SMALL = Format(118, 66, 30)
DARK, LIGHT = ((0.06, 0.07, 0.1), (0.95, 0.95, 0.9)), ((1, 1, 0.98), (0.05, 0.05, 0.1))


def whole(format):
    return [(0, 0, format.width, format.height)]


def decode(format, *segments):
    header = x264.start(format)
    header.open()
    decoder = av.CodecContext.create("h264", "r")
    decoder.extradata, decoder.thread_count = header.extradata, 1
    packets = [av.Packet(content) for segment in segments for content, _ in unpack(segment)]
    with complaints() as logged:
        frames = [frame for packet in [*packets, None] for frame in decoder.decode(packet)]
    assert logged == []
    return [frame.to_ndarray() for frame in frames]


def frame_numbers(segment):
    """The four bits that follow the first seven of each P slice's header, and 0 for a keyframe."""
    return [
        0 if is_key else int.from_bytes(content[5:7]) >> 5 & 15
        for content, is_key in unpack(segment)
    ]


def luma_psnr(decoded, pixels):
    expected = pixels[..., :3] @ np.array([0.0722, 0.7152, 0.2126], np.float32)
    found = (decoded[: len(pixels)].astype(np.float32) - 16) * (255 / 219)
    return 10 * math.log10(255**2 / np.mean((found - expected) ** 2))


def board(format, time, theme=DARK, rows=3, opacity=1.0):
    """Rows of text that glide, beside a fan of thin lines that turns."""
    pixels = np.zeros((format.height, format.width, 4), np.uint8)
    size = format.width, format.height
    pen = cairo.Context(cairo.ImageSurface.create_for_data(pixels, cairo.FORMAT_RGB24, *size))
    pen.scale(format.width / 1920, format.height / 1080)
    pen.set_source_rgb(*theme[0])
    pen.paint()
    pen.set_source_rgba(*theme[1], opacity)
    pen.select_font_face("serif")
    pen.set_font_size(36)
    for row in range(rows):
        pen.move_to(60 + 2.3 * time, 90 + 62 * row + 0.7 * time)
        pen.text_path(f"Row {row}: the residual is orthogonal to every column. " * 2)
    pen.fill()
    pen.set_source_rgba(0.9, 0.4, 0.2, opacity)
    for spoke in range(12):
        angle = spoke * math.pi / 6 + time / 50
        pen.move_to(960, 660)
        pen.rel_line_to(380 * math.cos(angle), 380 * math.sin(angle))
    pen.stroke()
    return pixels


def play(lengths):
    """Encode a block that jumps, resting for each length. Gives the segment and each picture."""
    segment, pixels, shown = SegmentEncoder(SMALL), np.full((66, 118, 4), 30, np.uint8), []
    for step, length in enumerate(lengths):
        pixels[16:48] = 30
        pixels[16:48, step % 6 * 16 :][:, :32] = 250 - 7 * (step % 20)
        segment.add(pixels, [(0, 16, 118, 48)] if step else whole(SMALL))
        if length > 1:
            segment.add(pixels, [])
            segment.hold(length - 2)
        shown += [pixels.copy()] * length
    return segment.finish(), shown


@given(
    st.lists(st.lists(st.integers(1, 3) | st.integers(1, 70), min_size=1, max_size=8), max_size=3)
)
@example([[15, 16, 17, 18, 32, 33, 1], [300], [1]])
def test_any_moves_and_holds_decode_to_the_right_frames(plan):
    played = [play(lengths) for lengths in plan]
    shown = [pixels for _, pictures in played for pixels in pictures]
    decoded = decode(SMALL, *(segment for segment, _ in played))
    assert len(decoded) == len(shown)
    assert all(luma_psnr(*pair) > 40 for pair in zip(decoded, shown, strict=True))
    for segment, pictures in played:
        # FFmpeg would hide a gap in these numbers, but other decoders need not.
        assert frame_numbers(segment) == [index % 16 for index in range(len(pictures))]
        assert [key for _, key in unpack(segment)] == [True] + [False] * (len(pictures) - 1)


@pytest.mark.parametrize("format", [Format(854, 480, 1), Format(1920, 1080, 120)])
def test_held_frames_are_exact_copies_and_are_not_encoded(format, monkeypatch):
    x264.repeat(format)
    calls, encode = [], x264.encode
    monkeypatch.setattr(x264, "encode", lambda *given: calls.append(1) or encode(*given))
    segment = SegmentEncoder(format)
    for time, held in enumerate([25, 21]):
        segment.add(board(format, time), whole(format))
        segment.hold(held)
    decoded = decode(format, segment.finish())
    assert len(calls) == 2
    assert [np.array_equal(frame, decoded[0]) for frame in decoded] == [True] * 26 + [False] * 22
    assert all(np.array_equal(frame, decoded[26]) for frame in decoded[26:])


@pytest.mark.parametrize("theme", [DARK, LIGHT])
@pytest.mark.parametrize("rows", [3, 15])
@pytest.mark.parametrize("format", [Format(854, 480, 15), Format(1920, 1080, 30)])
def test_moving_frames_stay_close_to_the_drawing(format, rows, theme):
    pictures = [board(format, time, theme, rows) for time in range(5)]
    segment = SegmentEncoder(format)
    for pixels in pictures:
        segment.add(pixels, whole(format))
    decoded = decode(format, segment.finish())
    assert min(luma_psnr(*pair) for pair in zip(decoded, pictures, strict=True)) > 42


def test_a_fade_leaves_no_ghost_on_the_held_board():
    format = Format(1280, 720, 30)
    segment = SegmentEncoder(format)
    for step in range(21):
        segment.add(board(format, 0, rows=1, opacity=(1 - step / 20) ** 2), whole(format))
    segment.hold(10)
    luma = decode(format, segment.finish())[-1][:720].astype(int)
    assert np.count_nonzero(abs(luma - np.median(luma)) > 3) < 150


def test_long_movement_is_encoded_in_runs_to_bound_memory(monkeypatch):
    monkeypatch.setattr(encoder, "_WAITING_CELLS", 300)
    segment, shown = play([1, 20, 1, 1, 7, 1, 1, 40, 1, 1, 1, 1, 1, 3])
    assert sum(is_key for _, is_key in unpack(segment)) > 2
    assert all(luma_psnr(*pair) > 40 for pair in zip(decode(SMALL, segment), shown, strict=True))


def test_renumbering_gives_the_bytes_that_x264_would_have_written():
    context = x264.start(SMALL)
    flat = av.VideoFrame.from_numpy_buffer(np.full((99, 118), 128, np.uint8), "yuv420p")
    _keyframe, *written = (x264.encode(context, flat) for _ in range(40))
    for number, (content, _) in enumerate(written, 1):
        # x264 varies a padding bit in the last byte.
        assert x264.renumber(x264.repeat(SMALL), number)[0][:-1] == content[:-1]


def test_the_same_frames_give_the_same_bytes():
    assert play([1, 20, 1, 5])[0] == play([1, 20, 1, 5])[0]


def test_a_segment_cannot_start_with_a_repeat():
    with pytest.raises(ValueError, match="start with a repeat"):
        SegmentEncoder(SMALL).hold(1)


corners = st.tuples(st.integers(-20, 870), st.integers(-20, 500))
sizes = st.tuples(st.integers(0, 20) | st.integers(0, 900), st.integers(0, 200))


@given(st.lists(st.tuples(corners, sizes), max_size=5))
@example([((853, 479), (1, 1))])
def test_converting_rectangles_equals_converting_the_frame(boxes):
    format, random = Format(854, 480, 30), np.random.default_rng(0)
    pixels = random.integers(0, 256, (480, 854, 4), np.uint8)
    picture, converter = Picture(854, 480), Converter(854, 480)
    picture.paste(converter.convert(pixels, whole(format)))
    changed = [(x, y, x + width, y + height) for (x, y), (width, height) in boxes]
    for left, top, right, bottom in np.maximum(changed, 0):
        pixels[top:bottom, left:right] += 97
    if patch := converter.convert(pixels, changed):
        picture.paste(patch)
    taller = av.VideoFrame.from_ndarray(np.concatenate([pixels, pixels[:2]]), "bgra")
    expected = taller.reformat(
        format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG", interpolation="AREA"
    )
    for ours, theirs in zip(picture.frame.planes, expected.planes, strict=True):
        ours_rows, their_rows = (
            np.asarray(memoryview(plane)).reshape(plane.height, -1)[: ours.height, : ours.width]
            for plane in (ours, theirs)
        )
        assert np.array_equal(ours_rows, their_rows)
