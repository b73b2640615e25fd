"""Named definitions over each other, and their values when some are overridden."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from regression_geometry.problems import LectureError, Problem
from regression_geometry.values.arrays import Value
from regression_geometry.values.expression import Expression
from regression_geometry.values.program import CONSTANTS, unknown_name

MAX_NUMBERS_IN_ALL = 10_000_000
_MAX_SUGGESTIONS = 50  # each one searches every name


class Variables:
    def __init__(self, definitions: Mapping[str, Expression]) -> None:
        self._definitions = dict(definitions)
        self._needs = {
            name: sorted(other for other in expression.names if other in definitions)
            for name, expression in definitions.items()
        }
        self._users: dict[str, list[str]] = {}
        for name, expression in definitions.items():
            for other in expression.names:
                self._users.setdefault(other, []).append(name)
        self._reach: dict[frozenset[str], frozenset[str]] = {}
        self._plain = _Scope(self._definitions, self._needs, {}, frozenset(definitions), None)

    def problems(self) -> list[tuple[str, Problem]]:
        """Each fault once, at the variable that causes it and not at those that use that one."""
        found: list[tuple[str, Problem]] = []
        for name, expression in self._definitions.items():
            unknown = [
                other
                for other in sorted(expression.names)
                if other not in self._definitions and other not in CONSTANTS
            ]
            for other in unknown:
                known = self._definitions if len(found) < _MAX_SUGGESTIONS else {}
                found.append((name, unknown_name(other, known)))
            outcome = self._plain.outcome(name)
            if not unknown and isinstance(outcome, _Failure) and outcome.variable == name:
                found += [(name, problem) for problem in outcome.problems]
        return found

    def inputs(self, names: Iterable[str]) -> frozenset[str]:
        """These names and all that they depend on, less constants that no variable shadows."""
        reached = _closure(names, self._needs)
        return frozenset(name for name in reached if name in self._needs or name not in CONSTANTS)

    def scope(self, overrides: Mapping[str, Value]) -> Mapping[str, Value]:
        """Every variable's value, worked out when first read. Arrays are shared, so read-only."""
        if not overrides:
            return self._plain
        changed = frozenset(overrides)
        if changed not in self._reach:
            self._reach[changed] = _closure(changed, self._users)
        return _Scope(self._definitions, self._needs, overrides, self._reach[changed], self._plain)


def _closure(names: Iterable[str], links: Mapping[str, list[str]]) -> frozenset[str]:
    reached = set(names)
    waiting = list(reached)
    while waiting:
        for other in links.get(waiting.pop(), ()):
            if other not in reached:
                reached.add(other)
                waiting.append(other)
    return frozenset(reached)


class _Failure(LectureError):
    """Why a variable has no value. It keeps its origin as it passes to the variable's users."""

    variable = ""

    @classmethod
    def at(cls, variable: str, *problems: Problem) -> "_Failure":
        failure = cls(*problems)
        failure.variable = variable
        return failure


class _Scope(Mapping[str, Value]):
    """Works out the variables in `own`, and leaves the others to the scope with no overrides."""

    def __init__(
        self,
        definitions: Mapping[str, Expression],
        needs: Mapping[str, list[str]],
        overrides: Mapping[str, Value],
        own: frozenset[str],
        plain: "_Scope | None",
    ) -> None:
        self._definitions, self._needs, self._own, self._plain = definitions, needs, own, plain
        self._outcomes: dict[str, Value | _Failure] = dict(overrides)
        self._numbers_held = 0

    def __getitem__(self, name: str) -> Value:
        outcome = self.outcome(name)
        if isinstance(outcome, _Failure):
            raise _Failure.at(outcome.variable, *outcome.problems)
        return outcome

    def __contains__(self, name: object) -> bool:
        return name in self._definitions or name in self._outcomes

    def __iter__(self) -> Iterator[str]:
        return iter([*self._definitions, *(n for n in self._outcomes if n not in self._needs)])

    def __len__(self) -> int:
        return len(self._definitions.keys() | self._outcomes.keys())

    def outcome(self, name: str) -> Value | _Failure:
        if name not in self._outcomes:
            if self._plain is not None and name not in self._own:
                return self._plain.outcome(name)
            self._settle(name)
        return self._outcomes[name]

    def _settle(self, target: str) -> None:
        """Evaluate what `target` needs, deepest first. A loop, since chains may be long."""
        path = {target: iter(self._needs[target])}
        while path:
            name = next(reversed(path))
            need = next(path[name], None)
            if need is None:
                del path[name]
                if name not in self._outcomes:
                    self._outcomes[name] = self._evaluate(name)
            elif need in self._outcomes or need not in self._own:
                continue
            elif need in path:
                cycle = list(path)[list(path).index(need) :]
                self._outcomes.update(dict.fromkeys(cycle, _circular(cycle)))
            else:
                path[need] = iter(self._needs[need])

    def _evaluate(self, name: str) -> Value | _Failure:
        try:
            value = self._definitions[name](self)
        except _Failure as failure:
            return failure.with_traceback(None)
        except LectureError as error:
            return _Failure.at(name, *error.problems)
        if isinstance(value, np.ndarray):
            self._numbers_held += value.size
            if self._numbers_held > MAX_NUMBERS_IN_ALL:
                message = f"the variables may hold {MAX_NUMBERS_IN_ALL:,} numbers in all at most"
                return _Failure.at(name, Problem(message))
            value = value.view()
            value.flags.writeable = False
        return value


def _circular(cycle: list[str]) -> _Failure:
    shown = cycle if len(cycle) <= 10 else [*cycle[:8], "...", cycle[-1]]
    message = f"'{cycle[0]}' is defined in terms of itself: {' -> '.join([*shown, cycle[0]])}"
    return _Failure.at(cycle[0], Problem(message, fix="give one of these a value of its own"))
