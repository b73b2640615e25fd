"""Turns a syntax tree into nested closures. Only the constructs listed here can run."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

import numpy as np

from regression_geometry.problems import LectureError, Problem, suggest
from regression_geometry.values import arrays, syntax
from regression_geometry.values.arrays import Operand, Value
from regression_geometry.values.functions import FUNCTIONS
from regression_geometry.values.functions.linear import product

Step = Callable[[Mapping[str, Value]], Operand]

CONSTANTS: Mapping[str, float] = {"pi": math.pi, "π": math.pi, "tau": math.tau, "e": math.e}
_FALSE, _TRUE = np.float64(0), np.float64(1)
_ARITHMETIC: Mapping[type[ast.operator], Callable[[Operand, Operand], Operand]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
}
_COMPARISONS: Mapping[type[ast.cmpop], Callable[[Operand, Operand], Operand]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


@dataclass(frozen=True)
class Program:
    run: Step
    names: frozenset[str]


def compile_source(source: str) -> Program:
    if (numbers := syntax.literal(source)) is not None:
        return Program(_constant(numbers), frozenset())
    compiler = _Compiler(source)
    run = compiler.step(syntax.parse(source))
    return Program(run, frozenset(compiler.names))


def unknown_name(name: str, known: Mapping[str, object]) -> Problem:
    if name in FUNCTIONS and not get_close_matches(name, known, cutoff=0.8):
        fix: str | None = f"the function is written {name}(...)"
    elif len(name) == 2 and all(letter in known for letter in name):
        fix = f"to multiply, write {name[0]}*{name[1]}"
    else:
        same_letters = [other for other in known if other.casefold() == name.casefold()]
        fix = f"did you mean '{same_letters[0]}'?" if same_letters else None
    return Problem(f"unknown name '{name}'", fix=fix or suggest(name, {*known, "pi"}))


class _Compiler:
    def __init__(self, source: str) -> None:
        self._source = source
        self.names: set[str] = set()

    def step(self, node: ast.expr) -> Step:
        match node:
            case ast.Constant(value=float(number)):
                return _constant(np.float64(number))
            case ast.Name(id=name):
                self.names.add(name)
                return _variable(name)
            case ast.UnaryOp(op=ast.UAdd()):
                return self.step(node.operand)
            case ast.UnaryOp(op=ast.USub()):
                operand = self.step(node.operand)
                return lambda scope: -operand(scope)
            case ast.UnaryOp(op=ast.Not()):
                return _binary(_test(operator.eq), self.step(node.operand), _constant(_FALSE))
            case ast.BinOp(op=ast.MatMult()):
                left, right = self.step(node.left), self.step(node.right)
                return lambda scope: product(left(scope), right(scope))
            case ast.BinOp(op=op) if type(op) in _ARITHMETIC:
                return _binary(_ARITHMETIC[type(op)], self.step(node.left), self.step(node.right))
            case ast.Compare():
                return self._comparison(node)
            case ast.BoolOp():
                steps = [self.step(value) for value in node.values]
                return _connective(steps, is_and=isinstance(node.op, ast.And))
            case ast.IfExp():
                return _choice(self.step(node.test), self.step(node.body), self.step(node.orelse))
            case ast.List(elts=elements) | ast.Tuple(elts=elements):
                items = [self.step(element) for element in elements]
                return lambda scope: arrays.stack([item(scope) for item in items])
            case ast.Subscript():
                return self._subscript(node)
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self._call(name, [self.step(argument) for argument in node.args])
        raise syntax.unreadable(self._source, "an operator or a bracket is out of place")

    def _comparison(self, node: ast.Compare) -> Step:
        terms = [self.step(term) for term in (node.left, *node.comparators)]
        tests = [_test(_COMPARISONS[type(op)]) for op in node.ops]

        def run(scope: Mapping[str, Value]) -> Operand:
            values = [term(scope) for term in terms]
            arrays.check_broadcast(*values)
            pairs = zip(tests, pairwise(values), strict=True)
            return math.prod(test(left, right) for test, (left, right) in pairs)

        return run

    def _call(self, name: str, arguments: list[Step]) -> Step:
        if name == "where":  # not a plain function, as it must not run the branch it rejects
            if len(arguments) != 3:
                fix: str | None = "write where(condition, a, b)"
                raise syntax.unreadable(self._source, "where takes 3 arguments", fix)
            return _choice(*arguments)
        if name not in FUNCTIONS:
            fix = suggest(name.lower(), FUNCTIONS)
            if len(name) == 1 or not get_close_matches(name.lower(), FUNCTIONS):
                fix = f"only the functions in docs/values.md exist; to multiply, write {name}*(...)"
            raise syntax.unreadable(self._source, f"unknown function '{name}'", fix)
        function = FUNCTIONS[name]
        if not function.accepts(len(arguments)):
            cause = f"{name} cannot take {len(arguments)} argument{'s' * (len(arguments) != 1)}"
            raise syntax.unreadable(self._source, cause, f"write {name}({function.parameters})")
        apply = function.apply
        return lambda scope: apply(*[argument(scope) for argument in arguments])

    def _subscript(self, node: ast.Subscript) -> Step:
        if isinstance(node.slice, ast.Compare | ast.BoolOp):  # 0 and 1 would pass as positions
            cause = "a condition cannot be an index"
            raise syntax.unreadable(self._source, cause, "write keep(x, x > 0)")
        target = self.step(node.value)
        parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        indices = [self._index(part) for part in parts]
        return lambda scope: _pick(target(scope), [index(scope) for index in indices])

    def _index(self, node: ast.expr) -> Step:
        if not isinstance(node, ast.Slice):
            return self.step(node)
        ends = [self.step(end) if end else None for end in (node.lower, node.upper, node.step)]
        return lambda scope: slice(
            *[arrays.whole(end(scope), "the end of a slice") if end else None for end in ends]
        )


def _constant(value: Operand) -> Step:
    return lambda _: value


def _variable(name: str) -> Step:
    constant = CONSTANTS.get(name)

    def run(scope: Mapping[str, Value]) -> Operand:
        value = scope.get(name, constant)
        if isinstance(value, float):
            return np.float64(value)
        if value is None:
            raise LectureError(unknown_name(name, scope))
        return np.asarray(value, dtype=np.float64)[()]

    return run


def _binary(apply: Callable[[Operand, Operand], Operand], left: Step, right: Step) -> Step:
    def run(scope: Mapping[str, Value]) -> Operand:
        a, b = left(scope), right(scope)
        if a.ndim and b.ndim:
            arrays.check_broadcast(a, b)
        return apply(a, b)

    return run


def _test(compare: Callable[[Operand, Operand], Operand]) -> Callable[[Operand, Operand], Operand]:
    """A comparison that gives 0 or 1, and is undefined where either side is."""

    def run(a: Operand, b: Operand) -> Operand:
        if a.ndim or b.ndim or math.isnan(a) or math.isnan(b):
            return np.where(np.isnan(a) | np.isnan(b), np.nan, compare(a, b))[()]
        return _TRUE if compare(a, b) else _FALSE

    return run


def _connective(steps: list[Step], is_and: bool) -> Step:
    """`and` or `or`, as choices, so that the left side can guard the right."""
    if len(steps) == 1:
        return _binary(_test(operator.ne), steps[0], _constant(_FALSE))
    # Halving keeps a long chain shallow.
    first = _connective(steps[: len(steps) // 2], is_and)
    rest = _connective(steps[len(steps) // 2 :], is_and)
    if is_and:
        return _choice(first, rest, _constant(_FALSE))
    return _choice(first, _constant(_TRUE), rest)


def _choice(condition: Step, if_true: Step, if_false: Step) -> Step:
    """A branch may be undefined wherever it is not chosen."""

    def run(scope: Mapping[str, Value]) -> Operand:
        test = condition(scope)
        if not test.ndim:
            return test if math.isnan(test) else (if_true if test else if_false)(scope)
        with np.errstate(all="ignore"):
            a, b = if_true(scope), if_false(scope)
        arrays.check_broadcast(test, a, b)
        chosen = np.where(np.isnan(test), np.nan, np.where(test, a, b))
        faulty = ~np.isfinite(chosen)
        if faulty.any() and np.geterr()["invalid"] == "raise":
            # Run the branch again, in earnest, for the cause.
            (if_true if (faulty & (test != 0)).any() else if_false)(scope)
        return chosen

    return run


def _pick(value: Operand, indices: list[Operand]) -> Operand:
    """Index one axis at a time, so `A[[0, 1], [0, 2]]` is those rows and those columns."""
    if len(indices) > value.ndim:
        raise ValueError(f"too many indices for {arrays.describe(value)}")
    for axis, index in reversed(list(enumerate(indices))):
        if isinstance(index, slice):
            value = value[(slice(None),) * axis + (index,)]
        else:
            arrays.check_shape(*value.shape[:axis], *index.shape, *value.shape[axis + 1 :])
            value = value.take(arrays.positions(index, value.shape[axis]), axis)
    return value
