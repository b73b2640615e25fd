"""The values of the hat-matrix lecture's scenes, and the lecture itself."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from regression_geometry.scenes.added_regressor import AddedRegressor
from regression_geometry.scenes.centring import Centring
from regression_geometry.scenes.group_means import GroupMeans
from regression_geometry.scenes.hat_matrix import HatMatrix
from regression_geometry.scenes.leverage import Leverage
from regression_geometry.scenes.line_projection import LineProjection
from regression_geometry.scenes.orthogonality import Orthogonality
from scene_values import values
from scripting import loaded, one_chapter, problems, write

from regression_geometry.bundled import LECTURES

SEEDS = st.integers(0, 10_000)


def test_the_trial_point_is_nearest_at_the_projection():
    scope = values(LineProjection, b=2.5)
    assert (scope["beta"], scope["distance"]) == approx((2.5, 0.5**0.5))
    assert scope["e"] == approx([-0.5, 0.5])
    assert values(LineProjection, {"u": [1, 0], "y": [3, 4]})["y_hat"] == approx([3, 0])


def test_centring_splits_off_the_mean():
    scope = values(Centring)
    assert scope["y_hat"] == approx([3, 3, 3])
    assert scope["e"] == approx([-2, -1, 3])


def test_the_hat_matrix_of_three_even_steps_flattens_a_solid_cloud():
    scope = values(HatMatrix)
    assert 6 * scope["P"] == approx(np.array([[5, 2, -1], [2, 2, 2], [-1, 2, 5]]))
    cloud = scope["cloud"]
    images = (cloud, cloud @ scope["P"], cloud @ scope["M"])
    assert [np.linalg.matrix_rank(image, 1e-9) for image in images] == [3, 2, 1]


@pytest.mark.parametrize("x", [[-1, 0, 1], [0, 0, 1]])
def test_the_tiles_are_drawn_with_or_without_negative_entries(x, tmp_path):
    beats = [{"say": "Hello.", "do": [{"show": ["tiles", "negative_tiles"]}]}]
    script = one_chapter(beats=beats, scene="HatMatrix", **{"with": {"x": x, "y": [1, -1, 3]}})
    assert problems(write(tmp_path, script)) == []


def test_only_the_best_line_balances_its_misses():
    best, level = values(Orthogonality), values(Orthogonality, b=[4, 0])
    assert (best["sse"], level["sse"]) == approx((0.2, 10))
    assert best["miss"] @ best["X"] == approx([0, 0])
    assert level["miss"] @ level["X"] == approx([0, 7])


@given(SEEDS, st.integers(0, 5), st.floats(-9, 9))
def test_the_line_follows_a_point_by_its_leverage(seed, row, pull):
    x, y = np.random.default_rng(seed).normal(size=(2, 6))
    scope = values(Leverage, {"x": x.tolist(), "y": y.tolist()}, chosen=row, pull=pull)
    before, after = (np.polyfit(x, y + by * np.eye(6)[row], 1) for by in (0, pull))
    assert scope["beta_pulled"] == approx(after[::-1])
    assert scope["follow"] == approx(np.polyval(after - before, x[row]), abs=1e-9)
    assert scope["follow"] == approx(scope["leverage"][row] * pull, abs=1e-9)


def test_a_dummy_fits_the_group_means():
    scope = values(GroupMeans)
    assert scope["means"] == approx([2, 6])
    assert scope["trial"] == approx(scope["y_hat"])
    assert (scope["sse"], values(GroupMeans, levels=[4, 4])["sse"]) == approx((4, 20))


@given(SEEDS, st.integers(2, 4), st.floats(0, 180))
def test_the_hinged_plane_gives_the_true_r_squared_and_no_tilt_lowers_it(seed, columns, tilt):
    *x, y = np.random.default_rng(seed).normal(size=(columns + 1, 9)).tolist()
    rss = np.linalg.lstsq(np.column_stack([np.ones(9), *x]), y)[1][0]
    assert values(AddedRegressor, {"x": x, "y": y})["r2_new"] == approx(1 - rss / 9 / np.var(y))
    swung = values(AddedRegressor, {"x": x, "y": y}, tilt=tilt)
    assert swung["r2_old"] - 1e-12 <= swung["r2_new"] <= 1 + 1e-12


@pytest.mark.parametrize(
    ("scene", "parameters", "cause"),
    [
        ("LineProjection", {"u": [0, 0]}, "spans no line"),
        ("HatMatrix", {"x": [1, 2, 3, 4], "y": [2, 3, 5, 6]}, "3 observations, not 4"),
        ("GroupMeans", {"x": [0, 1, 2], "y": [2, 3, 5]}, "only 0 and 1"),
        ("AddedRegressor", {"x": [0, 1, 2], "y": [2, 3, 5]}, "second column"),
        ("AddedRegressor", {"x": [[0, 1, 2], [1, 0, 4]], "y": [2, 4, 6]}, "already perfect"),
    ],
)
def test_data_that_cannot_be_drawn_are_refused(scene, parameters, cause, tmp_path):
    script = one_chapter(beats=[{"say": "Hello."}], scene=scene, **{"with": parameters})
    [problem] = problems(write(tmp_path, script))
    assert cause in problem.message


def test_the_lecture_is_clean_and_says_the_worked_numbers(tmp_path):
    path = Path(shutil.copy(LECTURES / "hat-matrix.yaml", tmp_path))
    assert problems(path) == []
    said = " ".join(beat.line.say for chapter in loaded(path).chapters for beat in chapter.beats)
    for words in (
        "here we get 2.5.",
        "squared length 41. The mean accounts for 27, and the deviations for the other 14.",
        "starts at 0.5, and gains 1.4 tonnes",
        "Here it is 98%.",
        "fraction of the way, 0.7.",
        "This leverage is 0.3.",
        "6 for the trained, and 2 for the rest",
    ):
        assert words in said
