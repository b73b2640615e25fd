"""From a scene's descriptions to a chapter's variables and objects."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from pydantic import BaseModel, ValidationError

from regression_geometry.exchange.publication.descriptions import (
    OPTION_NAMES,
    ROW_BREAKS,
    VARIABLE,
    Description,
    kind_name,
)
from regression_geometry.exchange.publication.options import Omitted, as_yaml, read_value
from regression_geometry.exchange.publication.spaces import clear_azimuth, patch_under
from regression_geometry.exchange.report import excerpt
from regression_geometry.fields import option_names
from regression_geometry.objects import KINDS, Child, Figure, Kind
from regression_geometry.problems import LectureError
from regression_geometry.theme import COLOR_NAMES, HEX_COLOR, SYNONYMS
from regression_geometry.values import Expression, Variables, format_value

Entry = dict[str, Any]

_KEYS = {kind_name(key): key for key in KINDS if key != "image"}
_KEYS |= {"Tex": "text", "PlotPoint": "point"}
_PLAIN_LABEL = re.compile(r'upright\("([^"\\]*)"\)|\\text\{([^{}\\]*)\}')
_CELL = re.compile(r"(?:\$[^$]*\$|\S)+")
_USUAL_ARCS_ACROSS = 12  # how many of an angle's usual radius span a figure


class MissingFunctionError(LectureError):
    """The one gap that cannot be repaired or left out."""


class ObjectReader:
    """`note(name, message)` is told of each repair. What cannot be read raises `LectureError`."""

    def __init__(
        self,
        described: Mapping[str, Description],
        defined: Mapping[str, str],
        notation: str,
        note: Callable[[str, str], None],
    ) -> None:
        self.described, self.defined, self.notation, self.note = described, defined, notation, note
        self.turned: set[str] = set()  # the spaces whose view is chosen here
        self.variables = {
            n: self._initial(n, d) for n, d in described.items() if d.kind == VARIABLE
        }

    def entry(self, name: str, description: Description) -> tuple[Entry, Kind]:
        """The object as a script gives it, and as it is then read."""
        if (key := _KEYS.get(description.kind)) is None:
            raise LectureError.of(f"a script cannot give {excerpt(description.kind)} objects")
        options = dict(description.options)
        if amend := getattr(self, f"_amend_{description.kind.lower()}", None):
            amend(name, description, options)
        ours = {theirs: own for own, theirs in OPTION_NAMES.get(key, {}).items()}
        options = {ours.get(option, option): value for option, value in options.items()}
        if description.says is not None and key not in options:
            options[key] = self.content(key, description.says)
        if description.label and "label" not in options:
            options["label"] = _prose_of(description.label)
        if description.figure:
            options["in"] = self._figure_named(description.figure)
        elif issubclass(KINDS[key], Child):
            raise LectureError.of("it is drawn in no figure")
        entry = self._sorted_out(name, key, options | self._color(name, key, description.color))
        try:
            return entry, KINDS[key].model_validate(entry)
        except ValidationError as error:
            fault = error.errors()[0]
            cause = getattr(fault.get("ctx", {}).get("error"), "args", [None])[0]
            reason = getattr(cause, "message", fault["msg"].lower())
            raise LectureError.of(f"{'.'.join(map(str, fault['loc'])) or key}: {reason}") from None

    def content(self, key: str, says: str) -> str | list[str]:
        if key not in ("math", "derivation"):
            return says
        maths = says[1:-1] if says.startswith("$") and says.endswith("$") else says
        return maths if key == "math" else maths.split(ROW_BREAKS[self.notation])

    def _sorted_out(self, name: str, key: str, options: Entry) -> Entry:
        """Put each option where its kind takes it: under the kind's key, or beside it."""
        group: Any = KINDS[key].model_fields[key].annotation
        is_group = isinstance(group, type) and issubclass(group, BaseModel)
        inner = option_names(group) if is_group else frozenset()
        entry: Entry = {key: {} if is_group else None}
        for option, value in options.items():
            if isinstance(value, Omitted):
                self.note(name, f"the file cuts short the `{option}` of '{name}'; it is left out")
            elif option in inner:
                entry[key][option] = as_yaml(value)
            elif option in option_names(KINDS[key]) and not (is_group and option == key):
                entry[option] = as_yaml(value)
            else:
                self.note(name, f"a script has no `{option}` for '{name}'; it is left out")
        return entry

    def _initial(self, name: str, variable: Description) -> Any:
        for option in variable.options.keys() - {"initial_value", "format_spec"}:
            self.note(name, f"a script has no `{option}` for '{name}'; it is left out")
        if name in self.defined:
            return as_yaml(read_value(self.defined[name]))
        value = variable.options.get("initial_value")
        if value is None or isinstance(value, Omitted):
            self.note(name, f"'{name}' has no first value, so it starts at 0; --define gives one")
            return 0
        return as_yaml(value)

    def _color(self, name: str, key: str, color: str | None) -> Entry:
        color = color and SYNONYMS.get(color, color)
        if color and color not in COLOR_NAMES and not HEX_COLOR.fullmatch(color):
            self.note(name, f"the colour {excerpt(color)} is unknown, so the usual one is used")
            return {}
        return {"color": color} if color and not color == KINDS[key].default_color == "text" else {}

    def _figure_named(self, name: str) -> str:
        key = _KEYS.get(self.described[name].kind) if name in self.described else None
        if key is None or not issubclass(KINDS[key], Figure):
            raise LectureError.of(f"there is no figure {excerpt(name)}")
        return name

    def _numbers(self, value: Any, *shape: int) -> Any:
        """A value as the chapter starts, or None if it has none of that shape."""
        with suppress(LectureError, ValueError):
            scope = Variables({n: _expression(v) for n, v in self.variables.items()}).scope({})
            found = np.asarray(_expression(value)(scope))
            return found if found.shape == shape and np.abs(found).max() < 1e50 else None
        return None

    def _function(self, name: str) -> Any:
        function = self.defined.get(name) or self.described[name].options.get("function")
        if function is None or isinstance(function, Omitted):
            raise MissingFunctionError.of(
                f"the file does not give the function that '{name}' plots",
                f"give it in terms of x, as in --define '{name}=x**2 - 1'",
            )
        return function

    # Each of these turns the format's options for one kind into a script's.

    def _amend_functionplot(self, name: str, plot: Description, options: Entry) -> None:
        is_declared = plot is self.described[name]
        options["function"] = self._function(name) if is_declared else options.get("function")

    def _amend_plotpoint(self, name: str, point: Description, options: Entry) -> None:
        target, x = str(options.pop("target", "")), options.pop("x", None)
        if target not in self.described or self.described[target].kind != kind_name("plot"):
            raise LectureError.of(f"there is no plot {excerpt(target)} for it to lie on")
        if not isinstance(x, int | float | str):
            raise LectureError.of("it has no `x`")
        height = re.sub(r"\bx\b", lambda _: f"({x})", str(self._function(target)))
        options["location"] = [x, read_value(height)]
        if x in self.variables and (first := self._numbers(x)) is not None:
            spec = str(self.described[str(x)].options.get("format_spec", ".2f"))
            if point.label == format_value(float(first), spec):
                options["label"] = f"${{{x}:{spec}}}"
                self.note(
                    name, f"the label of '{name}' is the value of '{x}', so it now follows it"
                )

    def _amend_axes(self, name: str, axes: Description, options: Entry) -> None:
        for axis in "xy":
            span, step = options.get(f"{axis}_range"), f"{axis}_ticks_every"
            if isinstance(span, list) and step in options:
                options[f"{axis}_range"] = [*span[:2], options.pop(step)]

    def _amend_axes3d(self, name: str, space: Description, options: Entry) -> None:
        inside = [d for d in self.described.values() if d.figure == name]
        ends = ([d.options.get("start", [0, 0, 0]), d.options.get("end")] for d in inside)
        pairs = (self._numbers(pair, 2, 3) for pair in ends)
        normals = (self._numbers(d.options.get("normal"), 3) for d in inside)
        azimuth = clear_azimuth(
            [pair[1] - pair[0] for pair in pairs if pair is not None],
            [normal for normal in normals if normal is not None],
        )
        if azimuth is not None and "view" not in options:
            options["view"] = {"azimuth": azimuth}
            self.turned.add(name)
            self.note(name, f"'{name}' is turned to {azimuth}°, as the usual view hides a vector")

    def _amend_figure(self, name: str, figure: Description, options: Entry) -> None:
        spans = self._numbers([options.get("x_range"), options.get("y_range")], 2, 2)
        aspect = self._numbers(options.get("aspect"), 2)
        if spans is not None and aspect is not None:
            width, height = np.ptp(spans, axis=1)
            if np.isclose(width * aspect[1], height * aspect[0]):
                del options["aspect"]  # it only says that the scales are equal

    def _amend_vector(self, name: str, vector: Description, options: Entry) -> None:
        if "end" not in options:
            figure = self.described.get(vector.figure or "", vector)
            options["end"] = [1, 0, 0] if figure.kind == kind_name("space") else [1, 0]
            self.note(name, f"'{name}' has no end, so it is taken to be {options['end']}")
        if options.get("start") in ([0, 0], [0, 0, 0]):
            del options["start"]  # so that its label goes by its tip

    def _amend_angle(self, name: str, angle: Description, options: Entry) -> None:
        if isinstance(sides := options.get("sides"), list) and len(sides) == 2:
            options["from"], options["to"] = options.pop("sides")
        figure = self.described.get(angle.figure or "", angle)
        if options.pop("right_angle", False):
            size = 3 if figure.kind == kind_name("space") else 2
            corner = self._numbers([options.get("vertex", [0] * size), *_listed(sides)], 3, size)
            first, second = np.ones((2, 1)) if corner is None else corner[1:] - corner[0]
            if abs(first @ second) >= 1e-6 * np.linalg.norm(first) * np.linalg.norm(second):
                self.note(name, f"the sides of '{name}' are not perpendicular, so it is an arc")
        span = self._numbers(figure.options.get("x_range"), 2)
        if (radius := self._numbers(options.get("radius"))) is not None:
            width = 0 if span is None else np.ptp(span)
            scale = float(radius / width * _USUAL_ARCS_ACROSS) if width > 1e-50 else 1.0
            options["radius"] = round(min(max(scale, 0.5), 20), 1)

    def _amend_plane(self, name: str, plane: Description, options: Entry) -> None:
        normal, edge = (self._numbers(options.get(key), 3) for key in ("normal", "edge_direction"))
        ends = (d.options.get("end") for d in self.described.values() if d.figure == plane.figure)
        points = [point for end in ends if (point := self._numbers(end, 3)) is not None]
        if normal is None or edge is None or not (patch := patch_under(points, normal, edge)):
            return
        for option in ("normal", "edge_direction", "opacity"):
            options.pop(option, None)
        options["span"], options["over"] = patch
        self.note(name, f"'{name}' has no size, so it lies under its vectors, at the usual opacity")

    def _amend_table(self, name: str, table: Description, options: Entry) -> None:
        if not isinstance(rows := options.get("rows"), Omitted):
            return
        known = [[str(cell) for cell in _listed(row)] for row in _listed(rows.known)]
        text, head = " ".join((table.says or "").split()), " ".join(c for r in known for c in r)
        cells = _CELL.findall(text.removeprefix(head))
        width = len(known[0]) if known else 0
        if not width or not text.startswith(head) or len(cells) % width:
            raise LectureError.of("its rows are cut short, and its text does not divide into them")
        options["rows"] = known + [cells[n : n + width] for n in range(0, len(cells), width)]
        self.note(name, f"the rows of '{name}' are cut short, so the rest are read from its text")


def _expression(value: Any) -> Expression:
    return Expression(str(as_yaml(value)).replace("'", ""))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _prose_of(label: str) -> str:
    """A label is maths, unless it marks its own."""
    if plain := _PLAIN_LABEL.fullmatch(label):
        return plain[1] or plain[2] or ""
    return label if "$" in label else f"${label.strip()}$"
