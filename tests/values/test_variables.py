import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regression_geometry.problems import LectureError
from regression_geometry.values import Expression, Variables


def variables(**sources):
    return Variables({name: Expression(source) for name, source in sources.items()})


def messages(found):
    return [(name, problem.message) for name, problem in found.problems()]


def test_what_depends_on_an_override_follows_it():
    found = variables(slope="((1 + h)^2 - 1) / h", h="2")
    assert dict(found.scope({"h": 1.0})) == {"slope": 3, "h": 1}
    assert dict(found.scope({"slope": 0.0, "t": 5.0})) == {"slope": 0, "h": 2, "t": 5}
    assert dict(pickle.loads(pickle.dumps(found)).scope({})) == {"slope": 4, "h": 2}


def test_what_no_override_reaches_is_computed_once_and_read_only():
    found = variables(h="1", grid="range(5)", moved="grid + h")
    first, second = found.scope({"h": 2.0}), found.scope({"h": 3.0})
    assert first["grid"] is second["grid"]
    assert first["moved"] is first["moved"]
    assert not first["grid"].flags.writeable


def test_a_failing_variable_matters_only_when_it_is_read():
    scope = variables(h="1", ratio="h / h", safe="ratio if h else 7").scope({"h": 0.0})
    assert scope["safe"] == 7
    with pytest.raises(LectureError, match="division by zero"):
        scope["ratio"]


def test_inputs_are_transitive_and_count_a_constant_only_if_hidden():
    found = variables(a="b * pi", b="e + 1", e="2", other="3")
    assert found.inputs(["a"]) == {"a", "b", "e"}


def test_each_fault_is_reported_once_at_its_cause():
    found = variables(
        user="a + typo + pole", a="b", b="c", c="a", typo="widht", pole="1/0", width="1"
    )
    assert messages(found) == [
        ("a", "'a' is defined in terms of itself: a -> b -> c -> a"),
        ("typo", "unknown name 'widht'"),
        ("pole", "cannot work out '1/0': division by zero"),
    ]
    assert found.problems()[1][1].fix == "did you mean 'width'?"


def test_a_long_chain_needs_no_recursion():
    found = variables(**{f"v{i}": f"v{i + 1} + v{i + 1} * 0 + 1" for i in range(1500)}, v1500="0")
    assert found.scope({"v1500": 1.0})["v0"] == 1501


@pytest.mark.parametrize(
    ("step", "cause"),
    [("join({0}, {0})", "250,000"), ("{0} * {0}", "too large"), ("{0} + 1", "in all")],
)
def test_a_chain_that_blows_up_is_refused_once(step, cause):
    chain = {f"v{i + 1}": step.format(f"v{i}") for i in range(120)}
    [(_, message)] = messages(variables(v0="2 * ones(1e5)", **chain))
    assert cause in message


@given(st.dictionaries(st.sampled_from("abcd"), st.lists(st.sampled_from("abcd1"), min_size=1)))
def test_problems_appear_exactly_when_a_variable_has_no_value(terms):
    found = variables(**{name: "+".join(parts) for name, parts in terms.items()})
    values = {"1": 1}
    for _ in terms:
        for name, parts in terms.items():
            if all(part in values for part in parts):
                values[name] = sum(values[part] for part in parts)
    del values["1"]
    assert bool(found.problems()) == (values.keys() != terms.keys())
    assert {name: found.scope({})[name] for name in values} == values
