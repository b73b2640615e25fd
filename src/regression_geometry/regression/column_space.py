"""The space that a matrix's columns span, and projection onto it."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def round_off(rows: int, columns: int = 1) -> float:
    """The relative length below which a vector of such a matrix is only rounding error."""
    return 8 * math.ulp(1.0) * max(columns, math.sqrt(rows))


def length(vectors: Array) -> Array:
    """The length of a vector, or of each column, without the overflow of squaring."""
    return np.asarray(np.hypot.reduce(vectors, axis=0, initial=0.0))


class ColumnSpace:
    """The span of the columns of X, which may be dependent. A lone vector spans a line.

    Rank is judged with every column at unit length, so units of measurement do not matter. Beside
    a constant column the others are centred first, which keeps the digits of data far from zero.
    """

    def __init__(self, columns: ArrayLike) -> None:
        design = np.asarray(columns, dtype=np.float64)
        if design.ndim not in (1, 2) or not design.size:
            raise ValueError("X must be a vector or a matrix, with at least one number")
        if not np.isfinite(design).all():
            raise ValueError("X must hold finite numbers")
        self.design = design = design.reshape(len(design), -1)
        self._tolerance = round_off(*design.shape)

        is_constant = (design == design[0]).all(axis=0) & (design[0] != 0)
        self._intercept = int(is_constant.argmax()) if is_constant.any() else None
        self._means = np.zeros(design.shape[1])
        if self._intercept is not None:
            self._means = design.mean(axis=0)
            self._means[self._intercept] = 0

        lengths = length(design)
        self._lengths = np.where(lengths > 0, lengths, 1.0)
        q, r = np.linalg.qr(design - self._means)
        left, singular, right = np.linalg.svd(r / self._lengths)
        self.rank = rank = int((singular > self._tolerance).sum())
        if rank == design.shape[1]:
            self.basis: Array = q
            self._solver = self._uncentre(np.linalg.inv(r))
        else:
            self.basis = q @ left[:, :rank]
            self._solver = self._uncentre(right[:rank].T / singular[:rank] / self._lengths[:, None])
        self._null = self._null_basis(right[rank:].T)

    def project(self, y: ArrayLike) -> Array:
        """The point of the space nearest to y."""
        level, rest = self._split(y)
        return level + self.basis @ (self.basis.T @ rest)

    def residuals(self, y: ArrayLike) -> Array:
        """The part of y that is perpendicular to the space."""
        _, rest = self._split(y)
        return rest - self.basis @ (self.basis.T @ rest)

    def coefficients(self, y: ArrayLike) -> Array:
        """The shortest b for which Xb is the projection of y."""
        level, rest = self._split(y)
        found = self._solver @ (self.basis.T @ rest)
        if self._intercept is not None:
            found[self._intercept] += level / self.design[0, self._intercept]
        return found - self._null @ (self._null.T @ found)

    def contains(self, y: ArrayLike) -> bool:
        """Whether y lies in the space, to within rounding error."""
        vector = np.asarray(y, dtype=np.float64)
        return bool(length(self.residuals(vector)) <= 8 * self._tolerance * length(vector))

    def hat_matrix(self) -> Array:
        """P, which takes y to its projection."""
        return self.basis @ self.basis.T

    def leverages(self) -> Array:
        """The diagonal of P, without forming P."""
        return np.asarray(np.minimum(np.square(self.basis).sum(axis=1), 1.0))

    def condition_number(self) -> float:
        """κ(X), the largest singular value over the smallest. Infinite for dependent columns."""
        if self.rank < self.design.shape[1]:
            return math.inf
        return float(np.linalg.norm(self.design, 2) * np.linalg.norm(self._solver, 2))

    def _split(self, y: ArrayLike) -> tuple[float, Array]:
        """y as a level, which the intercept fits exactly, and the rest."""
        vector = np.asarray(y, dtype=np.float64)
        if vector.shape != (len(self.design),):
            raise ValueError(f"y must be a vector of {len(self.design)} numbers, one for each row")
        level = 0.0 if self._intercept is None else float(vector.mean())
        return level, vector - level

    def _uncentre(self, weights: Array) -> Array:
        """Turn weights on the centred columns into weights on the columns of X."""
        if self._intercept is not None:
            weights[self._intercept] -= self._means @ weights / self.design[0, self._intercept]
        return weights

    def _null_basis(self, directions: Array) -> Array:
        """An orthonormal basis of the b with Xb = 0, from those of the centred unit columns."""
        lengths = self._lengths[:, None]
        null = self._uncentre(directions / lengths)
        # Round-off in the place of a short column would be magnified by that column's coefficient.
        null[np.abs(null * lengths) < self._tolerance] = 0
        return np.linalg.qr(null).Q
