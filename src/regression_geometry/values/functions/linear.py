"""Functions of vectors and matrices."""

import numpy as np

from regression_geometry.regression import ColumnSpace
from regression_geometry.values import arrays
from regression_geometry.values.arrays import Operand, check_shape, describe, square, vector
from regression_geometry.values.functions.function import Function

# Round-off splits a repeated eigenvalue by about the square root of machine precision.
_EIGEN_TOLERANCE = 1e-7


def product(a: Operand, b: Operand) -> Operand:
    """The dot product of vectors, or the matrix product."""
    if a.ndim not in (1, 2) or b.ndim not in (1, 2) or a.shape[-1] != len(b):
        raise ValueError(f"sizes do not match for a product of {describe(a)} and {describe(b)}")
    check_shape(*a.shape[:-1], *b.shape[1:])
    return a @ b


def _norm(v: Operand) -> Operand:
    return np.hypot.reduce(np.ravel(v), initial=0.0)


def _unit(v: Operand) -> Operand:
    length = _norm(vector(v))
    if not length:
        raise ArithmeticError("the zero vector has no direction")
    return v / length


def _angle(a: Operand, b: Operand) -> Operand:
    if vector(a).shape != vector(b).shape:
        raise arrays.mismatch(a, b)
    u, v = _unit(a), _unit(b)
    # Unlike the arccosine, this keeps its digits near 0 and 180 degrees.
    return np.degrees(2 * np.atan2(_norm(u - v), _norm(u + v)))


def _cross(a: Operand, b: Operand) -> Operand:
    if a.shape == b.shape == (2,):
        return a[0] * b[1] - a[1] * b[0]
    if a.shape == b.shape == (3,):
        return np.cross(a, b)
    raise ValueError("cross needs two vectors of 3 numbers, or two of 2")


def _outer(a: Operand, b: Operand) -> Operand:
    check_shape(len(vector(a)), len(vector(b)))
    return np.outer(a, b)


def _inverse(a: Operand) -> Operand:
    return _solve(a, np.eye(len(arrays.matrix(square(a)))))


def _solve(a: Operand, b: Operand) -> Operand:
    if b.ndim not in (1, 2) or len(arrays.matrix(square(a))) != len(b):
        raise ValueError(f"sizes do not match: {describe(a)} and {describe(b)}")
    # Rows are scaled too, or XᵀX would seem singular whenever X has columns in different units.
    heights = np.abs(a).max(axis=1, keepdims=True)
    if not heights.all() or ColumnSpace(a / heights).rank < len(a):
        raise ArithmeticError("the matrix is singular, so it has no inverse")
    solution = np.linalg.solve(a, b)
    if not np.isfinite(solution).all():
        raise ArithmeticError("the result is too large")
    return solution


def _diag(a: Operand) -> Operand:
    if a.ndim != 2:
        check_shape(len(vector(a)), len(a))
    return np.diag(a)


def _eye(n: Operand) -> Operand:
    size = arrays.count(n)
    check_shape(size, size)
    return np.eye(size)


def _columns(*parts: Operand) -> Operand:
    heights = {len(part) for part in parts if part.ndim} or {1}
    if len(heights) > 1 or any(part.ndim > 2 for part in parts):
        raise arrays.mismatch(*parts)
    height = heights.pop()
    check_shape(height, sum(part.shape[1] if part.ndim == 2 else 1 for part in parts))
    return np.column_stack([part if part.ndim else np.full(height, part) for part in parts])


def _rotation(degrees: Operand) -> Operand:
    turn = np.radians(arrays.number(degrees, "the angle"))
    return np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])


def _eigen(a: Operand) -> tuple[Operand, Operand]:
    """Eigenvalues from the largest down, and their unit eigenvectors as columns."""
    size = np.abs(arrays.matrix(square(a))).max()
    is_symmetric = np.abs(a - a.T).max() <= 1e-14 * size
    values, vectors = np.linalg.eigh(a) if is_symmetric else np.linalg.eig(a)
    if np.abs(values.imag).max() > _EIGEN_TOLERANCE * size:
        raise ArithmeticError("the matrix has complex eigenvalues")
    order = np.argsort(-values.real, kind="stable")
    vectors = vectors.real[:, order]
    # A fixed sign keeps an arrow from flipping between frames.
    leading = vectors[(np.abs(vectors) > 1e-9).argmax(axis=0), np.arange(len(a))]
    return values.real[order], vectors * np.sign(leading) / np.linalg.norm(vectors, axis=0)


FUNCTIONS = {
    "norm": Function("v", _norm),
    "unit": Function("v", _unit),
    "dot": Function("u, v", product),
    "cross": Function("u, v", _cross),
    "outer": Function("u, v", _outer),
    "angle": Function("u, v", _angle),
    "transpose": Function("A", np.transpose),
    "det": Function("A", lambda a: np.linalg.det(arrays.matrix(square(a)))),
    "inv": Function("A", _inverse),
    "solve": Function("A, b", _solve),
    "trace": Function("A", lambda a: np.trace(square(a))),
    "diag": Function("a", _diag),
    "eye": Function("n", _eye),
    "columns": Function("a, ...", _columns),
    "rotation": Function("degrees", _rotation),
    "eigenvalues": Function("A", lambda a: _eigen(a)[0]),
    "eigenvectors": Function("A", lambda a: _eigen(a)[1]),
}
