"""Scripts for the benchmark: edits of the least-squares lecture, and others unlike it."""

import copy
import re

import yaml

from regression_geometry.bundled import find_script


def bundled(name):
    return yaml.load(find_script(name).read_text(encoding="utf-8"), yaml.BaseLoader)


def save(script, path):
    path.write_text(yaml.safe_dump(script, sort_keys=False, allow_unicode=True), encoding="utf-8")
    return path


def with_formula_edited(script):
    """As in the stock script, the edit is to chapter 1's sum of squares."""
    script = copy.deepcopy(script)
    entry = next(e for e in script["chapters"][0]["objects"].values() if "sum" in e.get("math", ""))
    entry["math"] += " >= 0"
    return script


def with_sentence_lengthened(script):
    script = copy.deepcopy(script)
    script["chapters"][0]["beats"][1]["say"] += " Take a moment to look at that."
    return script


def repeated(script, times):
    """Each copy has its own headings, so that none is served from another's cache."""
    chapters = []
    for number in range(1, times + 1):
        for chapter in copy.deepcopy(script["chapters"]):
            for entry in chapter["objects"].values():
                if "heading" in entry:
                    entry["heading"] += f" ({number})"
            chapters.append(chapter)
    return script | {"chapters": chapters}


def _lecture(objects, beats, **variables):
    chapter = {"title": "Trial", "vars": variables, "objects": objects, "beats": beats}
    return {"title": "Trial", "chapters": [chapter]}


def _moving(objects, action, **variables):
    beats = [{"do": {"show": list(objects)}}, {"do": action | {"for": 30, "ease": "linear"}}]
    return _lecture(objects, beats, **variables)


def unfamiliar():
    graph = {"axes": {"x": [-4, 4], "y": [-4, 4]}}
    tick = {"set": {"t": 30}}
    waves = {f"wave{k}": {"plot": f"sin({k}*x - t) + {2 * k - 4}"} for k in (1, 2, 3)}
    arrows = {f"v{k}": {"vector": [k - 2, 1, k], "label": f"$v_{k}$"} for k in (1, 2, 3)}
    space = {"room": {"space": {}}, "floor": {"plane": {"normal": [0, 0.2, 1]}}, **arrows}
    cloud = {"points": "columns(normal(2000, 1), normal(2000, 2)) @ rotation(10*t) * 0.9"}
    readouts = {f"n{k}": {"math": f"f_{k}(t) = ${{{k}*t + sin(t):.3f}}"} for k in range(1, 7)}
    formulas = {
        f"f{k}": {"math": f"integral_0^{k} x^{k} dif x = {k}^{k + 1} / {k + 1}"} for k in range(300)
    }
    pages = [{"do": [*["clear"] * (k % 4 == 0), {"show": f"f{k}"}]} for k in range(300)]
    return {
        "Constant motion, 30 s": _moving({"graph": graph, **waves}, tick, t=0),
        "A 3D turn, 30 s": _moving(space, {"turn": "room", "by": 720}),
        "2,000 moving points, 30 s": _moving({"graph": graph, "cloud": cloud}, tick, t=0),
        "Six live numbers, 30 s": _moving(readouts, tick, t=0),
        "300 distinct formulas, 450 s": _lecture(formulas, pages),
    }


def stock_with_formula_edited(source):
    edited, count = re.subn(r"(sum_i \{\{ e_i\^2 : square \}\})", r"\1 >= 0", source)
    assert count == 1
    return edited
