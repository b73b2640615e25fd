from hypothesis import given
from hypothesis import strategies as st

from regression_geometry.board.track import Blend, Track

moves = st.lists(
    st.tuples(st.integers(0, 80), st.integers(1, 30), st.floats(-9, 9), st.booleans()), max_size=6
)


def track_of(moves):
    track = Track(0.0)
    for start, length, goal, linear in sorted(moves):
        track = track.then(start, start + length, goal, linear)
    return track


def test_a_change_shows_on_its_first_frame_and_is_over_on_its_last():
    track = Track(0.0).then(10, 20, 1.0)
    assert [track.at(9), track.at(19)] == [0, 1]
    assert 0 < track.at(10) < track.at(18) < 1


def test_values_that_are_not_numbers_blend():
    assert Track("a").then(0, 4, "b", linear=True).at(1) == Blend("a", "b", 0.5)


def test_a_later_change_takes_over_without_a_jump():
    track = Track(0.0).then(0, 60, 6.0, linear=True).then(30, 50, 0.0)
    assert max(abs(track.at(f + 1) - track.at(f)) for f in range(70)) < 0.4
    assert track.at(49) == track.at(70) == 0


@given(moves, st.integers(0, 100), st.integers(1, 40))
def test_a_cut_has_the_values_of_the_frames_it_was_cut_from(moves, start, length):
    track = track_of(moves)
    cut = track.cut(start, start + length)
    assert [cut.at(f) for f in range(length)] == [track.at(start + f) for f in range(length)]


@given(moves, st.integers(0, 100), st.integers(0, 1000))
def test_a_cut_does_not_depend_on_where_it_lies(moves, start, delay):
    later = track_of([(begin + delay, *rest) for begin, *rest in moves])
    assert track_of(moves).cut(start, start + 20) == later.cut(start + delay, start + delay + 20)


@given(moves)
def test_values_change_only_during_changes(moves):
    track = track_of(moves)
    busy = {frame for change in track.changes for frame in range(change.start, change.end)}
    assert all(track.at(f) == track.at(f - 1) for f in range(120) if f not in busy)
