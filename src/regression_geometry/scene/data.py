"""The base of the scenes that regress y on data from the script or a CSV file."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import PlainValidator, WithJsonSchema, model_validator

from regression_geometry.datafile import MAX_ROWS, read_columns
from regression_geometry.fields import File, Model, invalid, one_or_more
from regression_geometry.problems import LectureError
from regression_geometry.regression import ColumnSpace
from regression_geometry.regression.column_space import Array
from regression_geometry.scene.base import LectureScene
from regression_geometry.script.scenes import Offer

MOST_PREDICTORS = 20

_FIT = {
    "X": "columns(1, x)",
    "n": "len(y)",
    "beta": "lstsq(X, y)",
    "y_hat": "fitted(X, y)",
    # A plot of an exact fit's residuals would otherwise magnify rounding error into a pattern.
    "e": "residuals(X, y) * (norm(y - y_hat) > 1e-14 * norm(y))",
    "rss": "dot(e, e)",
    "ess": "sum((y - mean(y) - e)^2)",
    "tss": "sum((y - mean(y))^2)",
    "r2": "r_squared(X, y)",
    "leverage": "leverages(X)",
    "kappa": "cond(X)",
}


def _items(raw: Any) -> tuple[Any, ...]:
    if isinstance(raw, dict):
        raise invalid("expected a list of numbers or a column's name")
    return tuple(one_or_more(raw))  # type: ignore[arg-type]


Items = Annotated[
    tuple[Any, ...], PlainValidator(_items), WithJsonSchema({"type": ["array", "string"]})
]


class DataSource(Model):
    """Numbers, or the columns of a file that hold them."""

    csv: File | None = None
    """A CSV file with a header row."""
    x: Items | None = None
    """The predictor: its numbers, or its column's name. Or a list of several predictors."""
    y: Items | None = None
    """The response: its numbers, or its column's name."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (self.csv, self.x, self.y) != (None, None, None) and not (self.x and self.y):
            fix = "write {x: [1, 2, 3], y: [2, 3, 5]} or {csv: FILE, x: COLUMN, y: COLUMN}"
            raise invalid(f"the data have no `{'y' if self.x else 'x'}`", fix)
        return self


@dataclass(frozen=True, eq=False)
class Data:
    x: Array  # a vector for one predictor, else a column for each
    y: Array
    x_names: tuple[str, ...]
    y_name: str


class DataScene(LectureScene):
    """A scene whose `with:` is `{x: [...], y: [...]}` or `{csv: FILE, x: COLUMN, y: COLUMN}`.

    `values`, `parts` and `words` are given the `Data`. To theirs are added:

    - The values `x`, `y`, `X` (ones, then x), `n`, `beta`, `y_hat`, `e`, `rss`, `ess`, `tss`, `r2`,
      `leverage` and `kappa`, which follow when a script sets `x` or `y`.
    - The words `${x_name}` and `${y_name}`.
    """

    Parameters = DataSource  # type: ignore[assignment]

    example: ClassVar[DataSource] = DataSource(x=(1, 2, 3), y=(1, 3, 4))
    """The data of a chapter with no `with:`."""
    most_predictors: ClassVar[int] = 1
    needs_unique_fit: ClassVar[bool] = True
    """Refuse dependent columns. Otherwise their `beta` is the shortest that fits."""

    @classmethod
    def offer(cls, given: DataSource) -> Offer:
        data = _read(given if given.y else cls.example)
        if len(data.x_names) > cls.most_predictors:
            raise LectureError.of(
                f"`x` has {len(data.x_names)} columns, "
                f"but {cls.__name__} can draw at most {cls.most_predictors}"
            )
        if len(data.y) < 2:
            raise LectureError.of("the data have one row, but a regression needs at least 2")
        if cls.needs_unique_fit:
            _refuse_dependence(data)
        own = super().offer(data)
        return Offer(
            {"x": data.x, "y": data.y, **_FIT, **own.values},
            own.parts,
            {"x_name": _listed(data.x_names), "y_name": data.y_name, **own.words},
        )


def _read(source: DataSource) -> Data:
    xs, ys = source.x or (), source.y or ()
    if len(xs) > MOST_PREDICTORS and (source.csv or isinstance(xs[0], list | tuple)):
        raise LectureError.of(f"`x` may have at most {MOST_PREDICTORS} columns")
    if source.csv:
        if len(ys) != 1 or not all(isinstance(name, str | int) for name in (*xs, *ys)):
            raise LectureError.of("with `csv`, `x` names one or more columns and `y` names one")
        *x_names, y_name = map(str, (*xs, *ys))
        *columns, y = read_columns(source.csv, [*x_names, y_name])
    else:
        lists = xs if isinstance(xs[0], list | tuple) else (xs,)
        columns, y = [_numbers("x", column) for column in lists], _numbers("y", ys)
        x_names = [f"x{k + 1}" for k in range(len(lists))] if len(lists) > 1 else ["x"]
        y_name = "y"
    for name, column in zip(x_names, columns, strict=True):
        if len(column) != len(y):
            raise LectureError.of(f"{name} has {len(column)} numbers but y has {len(y)}")
    x = np.column_stack(columns) if len(columns) > 1 else columns[0]
    return Data(x, y, tuple(x_names), y_name)


def _numbers(name: str, items: Any) -> Array:
    try:
        column = np.array(items, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        column = np.array([np.nan])
    if column.ndim != 1 or not np.isfinite(column).all():
        fix = "to name a column, add `csv: FILE`"
        raise LectureError.of(f"`{name}` should be a list of numbers", fix)
    if len(column) > MAX_ROWS:
        raise LectureError.of(f"`{name}` has more than the limit of {MAX_ROWS:,} numbers")
    return column


def _refuse_dependence(data: Data) -> None:
    design = np.column_stack([np.ones_like(data.y), data.x])
    rows, unknowns = design.shape
    if rows < unknowns:
        raise LectureError.of(f"{rows} rows are too few to determine {unknowns} coefficients")
    for k, name in enumerate(data.x_names, 1):
        if ColumnSpace(design[:, [0, k]]).rank < 2:
            cause, fix = "is constant", "choose a predictor that varies"
        elif ColumnSpace(design[:, : k + 1]).rank <= k:
            cause, fix = f"is collinear with {_listed(data.x_names[: k - 1])}", "leave it out"
        else:
            continue
        raise LectureError.of(f"the column '{name}' {cause}, so it has no single best slope", fix)


def _listed(names: tuple[str, ...]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
