"""A formula in the English words that a lecturer would use.

A comma marks where a root, a power or a bracket ends, as a pause does in speech.
"""

import re
import unicodedata

from regression_geometry.narration.spoken import numbers, vocabulary
from regression_geometry.narration.spoken.shapes import (
    BREAKS,
    INFIX,
    USUALLY_FUNCTIONS,
    has_power,
    head_of,
    is_derivative,
    is_numeric,
    is_operand,
    is_prefix,
    is_primed,
    is_scalar,
    is_short,
    is_sum,
    is_vector,
    kind_of,
    text_of,
)
from regression_geometry.narration.spoken.tree import (
    Atom,
    Fraction,
    Group,
    Marked,
    Node,
    Root,
    Row,
    Script,
    Table,
    split,
    symbol,
)
from regression_geometry.narration.spoken.vocabulary import UnspeakableError

MAX_ENTRIES = 16

_PUNCTUATION = dict.fromkeys(",;:.?()[]{}\\", ",") | {"&": ""}
_FENCES = {
    "|": "the absolute value of",
    "‖": "the length of",
    "⌊": "the floor of",
    "⌈": "the ceiling of",
}
_RAISED = {"⊤": "transpose", "⊺": "transpose", "∗": "star", "⋆": "star", "†": "dagger"} | {
    "⊥": "perp",
    "⟂": "perp",
    "∁": "complement",
}
_PRIMES = {"′": "prime", "′′": "double prime", "′′′": "triple prime"}


def spoken(row: Row) -> str:
    """Raises `UnspeakableError` rather than leave anything out."""
    words = re.sub(r"\s*,[\s,]*", ", ", " ".join(_row(row).split()))
    return words.strip(" ,")


def _row(row: Row, renamed: dict[str, str] | None = None) -> str:
    """`renamed` gives the symbols that mean something else here, as a bar does in a probability."""
    renamed = _in_context(row) | (renamed or {})
    words: list[str] = []
    for before, node, after in zip((None, *row), row, (*row[1:], None), strict=False):
        if symbol(node) in renamed:
            words.append(renamed[symbol(node)])
        elif symbol(node) in {"⋅", "·"} and is_vector(before) and is_vector(after):
            words.append("dot")
        elif is_operand(before) and _is_argument(before, node):
            words.append(_applied(before, node))
        else:
            is_alone = (before is None or symbol(before) in BREAKS) and not is_operand(after)
            said = _node(node, is_first=is_alone or (before is None and has_power(node)))
            if is_operand(before) and is_operand(node):
                words.append(_joint(before, node, words[-1], said))
            words.append(said if is_operand(after) or len(row) > 1 else _noun(node, said))
    return " ".join(words)


def _in_context(row: Row) -> dict[str, str]:
    signs = [symbol(node) for node in row]
    if ":" in signs and "→" in signs[signs.index(":") :]:
        return {":": "from", "→": "to"}
    if ":" in signs and all(text_of(node)[:1].isdigit() or symbol(node) == ":" for node in row):
        return {":": "to"}
    if "=" in signs and signs.count("≈") == 1 and signs.index("=") < signs.index("≈"):
        return {"≈": ", which is approximately"} if BREAKS.intersection(signs) == {"=", "≈"} else {}
    if signs and signs[0] in {"|", "‖"}:  # its partner is in a later word of the prose
        return {signs[0]: _FENCES[signs[0]]}
    return {}


def _noun(node: Node, said: str) -> str:
    """A function with nothing to act on needs no article."""
    return said.removeprefix("the ") if isinstance(node, Atom) and is_prefix(node) else said


def _joint(before: Node | None, node: Node, left: str, right: str) -> str:
    """What is said between two neighbours: "of", "times" or nothing."""
    if is_prefix(before):
        return "of" if left.startswith("the ") or right.startswith("the ") else ""
    if isinstance(before, Fraction) and is_derivative(before):
        return "of" if text_of(head_of(before.top[-1])) in {"d", "∂"} else ""
    if (
        text_of(node) == "d"
        or {"text", "said"} & {kind_of(before), kind_of(node)}
        or text_of(node) == "mod"
    ):
        return ""
    if symbol(before) in vocabulary.PREFIXES:
        return ""
    is_open_ended = left.endswith(",") or right.startswith("the ") or " to the " in f" {left}"
    is_bracketed = isinstance(head_of(node), Group) or isinstance(before, Group)
    is_number = kind_of(head_of(node)) == "number" or isinstance(node, Fraction)
    if kind_of(before) == "number" and isinstance(node, Fraction) and " over " not in right:
        return "and" if is_numeric(node) else "times"
    return "times" if is_open_ended or is_bracketed or is_number or " over " in left else ""


def _is_argument(function: Node | None, node: Node) -> bool:
    """`f(x + 1)` and `y(t)` apply a function, but `n(n − 1)` is a product."""
    group = head_of(node)
    if function is None or not isinstance(group, Group) or group.opener not in {"(", "["}:
        return False
    head = head_of(function)
    if is_prefix(function):
        return kind_of(head) in {"name", "text"} and not text_of(head).startswith("lim")
    if kind_of(head) in {"name", "text"}:
        return not is_sum(group.body)
    if kind_of(head) != "letter":
        return False
    if text_of(head) in USUALLY_FUNCTIONS or is_primed(function) or _expects(function, group):
        return True
    if has_power(function) or has_power(node) or not group.closer:
        return any(symbol(part) in BREAKS for part in group.body) or text_of(head) == "P"
    return not is_sum(group.body) or any(symbol(part) in BREAKS for part in group.body)


def _applied(function: Node | None, node: Node) -> str:
    group = head_of(node)
    assert isinstance(group, Group)
    given = {"|": "given", "∣": "given"}
    if text_of(function).lower() in {"cov", "corr", "gcd", "lcm", "max", "min", "span"}:
        given[","] = "and"
    inner = _row(group.body, given)
    words = f"of {inner}" if is_short(group.body) else f"of {inner},"
    return words + _suffixes(node)


def _expects(function: Node, group: Group) -> bool:
    name = text_of(function)
    return name in {"𝔼", "ℙ"} or (name == "E" and group.opener == "[")


def _suffixes(node: Node) -> str:
    """The scripts and marks on a node, without the node."""
    match node:
        case Script(base, below, above):
            return f"{_suffixes(base)} {_below(below)} {_above(base, above)}"
        case Marked((inner,), mark):
            return f"{_suffixes(inner)} {_mark(mark)}"
    return ""


def _node(node: Node, *, is_first: bool = False) -> str:
    """`is_first` where nothing said before could be taken as part of it."""
    match node:
        case Atom():
            return _atom(node)
        case Group():
            return _group(node, is_first)
        case Fraction():
            return _fraction(node, is_first)
        case Script():
            return _script(node, is_first)
        case Marked(body, "\u20d7"):
            return f"vector {_row(body)}"
        case Marked((Atom("number", "1"),), "°"):
            return "one degree"
        case Marked(body, mark):
            inner = _node(body[0], is_first=is_first) if len(body) == 1 else _row(body)
            return f"{inner} {_mark(mark)}"
        case Root(degree, body):
            index = _row(degree)
            kind = {"": "square", "two": "square", "three": "cube"}.get(index)
            return f"the {kind or numbers.nth(index)} root of {_row(body)},"
        case Table():
            return _table(node)


def _atom(atom: Atom) -> str:
    match atom.kind, atom.text:
        case "number", text:
            return numbers.number(text)
        case "letter", "𝔼" | "ℙ" | "ℜ" | "ℑ" as text:
            names = {"𝔼": "expected value", "ℙ": "probability", "ℜ": "real part"}
            return f"the {names.get(text, 'imaginary part')}"
        case "said", text:
            return text
        case "letter", text:
            return vocabulary.letter(text)
        case (("name" | "text"), text) if text.lower() in vocabulary.FUNCTIONS:
            return vocabulary.FUNCTIONS[text.lower()]
        case (("name" | "text"), text):
            # Text may hold maths, and maths text, so the two modules need each other.
            from regression_geometry.narration.spoken.prose import phrase

            return phrase(text)
        case _, "|":
            return "given"
        case "symbol", "&" | "#" | "$" | "\\" | "@" as text:
            return vocabulary.TYPED_SIGNS[text]
        case _, text if text in _PUNCTUATION:
            return _PUNCTUATION[text]
        case _, text if text in vocabulary.SYMBOLS:
            return vocabulary.SYMBOLS[text]
    raise UnspeakableError(atom.text)


def _mark(mark: str) -> str:
    if name := (vocabulary.ACCENTS | vocabulary.SUFFIXES | _PRIMES).get(mark):
        return name
    raise UnspeakableError(f"◌{mark}" if mark and unicodedata.combining(mark[0]) else mark)


def _group(group: Group, is_first: bool) -> str:
    opener, body, closer = group
    items = split(body, ",")
    if opener + closer == "⌊⌉":
        return f"{_row(body)}, rounded,"
    if opener == "|" and text_of(body[0] if len(body) == 1 else None).isupper():
        return f"mod {_row(body)}"  # a size, a determinant or an absolute value
    if opener in _FENCES:
        return f"{_FENCES[opener]} {_row(body)},"
    if opener == "{":
        such_that = dict.fromkeys("|∣:", "such that")
        is_rule = any(symbol(node) in such_that for node in body)
        start = "the set of" if is_rule else "the set" if body else "the empty set"
        return f"{start} {_row(body, such_that)},"
    if opener == "⟨":
        return f"the inner product of {_row(body, dict.fromkeys(',|∣', 'and'))},"
    if opener == "⟦":
        raise UnspeakableError(opener)
    if len(items) == 2 and opener + closer in {"[]", "[)", "(]"}:
        low, high = map(_row, items)
        left_out = {"[]": "", "[)": high, "(]": low}[opener + closer]
        is_said = left_out and "infinity" not in left_out
        return f"the interval from {low} to {high}," + (f" excluding {left_out}," * bool(is_said))
    if len(items) > 1 or (not opener and closer):
        return f"{_row(body)},"
    if not opener or (closer and is_short(body)):
        return _row(body)
    is_plain = is_first or (closer and not is_sum(body))
    return f"{'' if is_plain else 'the quantity '}{_row(body)},"


def _fraction(fraction: Fraction, is_first: bool) -> str:
    top, bottom = fraction
    if is_numeric(fraction):
        return numbers.fraction(text_of(top[0]), text_of(bottom[0]))
    if is_derivative(fraction):
        return f"{_row(top)} by {_row(bottom)}"
    above = _row(top)
    if is_sum(top) or (above.endswith(",") and isinstance(top[0], Group) and not top[0].opener):
        above = f"{'' if is_first else 'the quantity '}{above}, all"
    if any(isinstance(node, Fraction) for node in (*top, *bottom)) and not is_sum(top):
        return f"{above}, divided by {'the quantity ' * is_sum(bottom)}{_row(bottom)},"
    below = f"the quantity {_row(bottom)}" if is_sum(bottom) else _row(bottom)
    return f"{above} over {below}{'' if is_short(bottom) else ','}"


def _script(script: Script, is_first: bool) -> str:
    base, below, above = script
    if symbol(base) in vocabulary.BIG_OPERATORS:
        return _node(base) + _range(below, above)
    if symbol(base) == "|" or (isinstance(base, Group) and _is_evaluated(base, below, above)):
        inner = _row(base.body) if isinstance(base, Group) else ""
        return f"{inner}, evaluated{_range(below, above).replace('over', 'at', 1)},"
    if kind_of(base) == "name" and is_prefix(base):
        return _function(base, below, above)
    if isinstance(base, Group) and base.opener == "‖" and below:
        return f"the {_row(below)} norm of {_row(base.body)}, {_above(base, above)}"
    if text_of(base) in {"ℝ", "ℂ", "ℤ", "ℕ", "ℚ"} and not below:
        return f"{_node(base)} {_row(above, {'×': 'by'})}"
    power = _above(base, above)
    if isinstance(base, Group) and base.opener == "(" and power == "inverse" and not below:
        return f"the inverse of {_row(base.body)},"
    said = _node(base, is_first=is_first)
    if isinstance(base, Fraction) or (isinstance(base, Group) and base.closer == ")"):
        is_whole = said.endswith(",") or " " in said
        said += ", all" if is_whole and not below and not said.startswith("the quantity") else ""
    return f"{said} {_below(below)} {power}".strip()


def _is_evaluated(group: Group, below: Row, above: Row) -> bool:
    return (group.opener, group.closer) == ("", "|") or bool(
        group.opener == "[" and below and above
    )


def _range(below: Row, above: Row) -> str:
    if above:
        return f" from {_row(below)} to {_row(above)}" if below else f" up to {_row(above)}"
    return f" over {_row(below, {'∈': 'in', '≠': 'not equal to', '<': 'less than'})}"


def _function(base: Node, below: Row, above: Row) -> str:
    name, power = _node(base), _above(Atom("letter", "f"), above)
    if below and name.startswith("the limit"):
        name += f" as {_row(below, dict.fromkeys('→⟶', 'tends to'))}"
    elif below and re.search("max|min|sup|inf", name):
        name += _range(below, ())
    elif below:
        word = {"log": "base", "the projection": "onto"}.get(name, "sub")
        name = f"the {name.removeprefix('the ')} {word} {_row(below)}"
    if power == "inverse" and not name.startswith("the "):
        return f"the inverse {name}"
    return f"{name} {power}".strip()


def _below(row: Row) -> str:
    if any(symbol(node) in INFIX - {","} for node in row):
        return f"sub {_row(row)},"
    label = text_of(row[0]) if len(row) == 1 else ""
    if re.fullmatch("[1-9][1-9]", label):  # a matrix's row and column
        return " ".join(map(numbers.number, label))
    if label.lower() in vocabulary.FUNCTIONS:  # "x max", not "x the maximum"
        return label
    return " ".join(_node(node) for node in row if symbol(node) != ",")


def _above(base: Node, row: Row) -> str:
    head = head_of(base)
    is_number = kind_of(head) == "number" or text_of(head) in {"e", "x", "z"} or is_scalar(head)
    match row:
        case ():
            return ""
        case (Atom("number", "2" | "3" as power),):
            return "squared" if power == "2" else "cubed"
        case (Atom(_, "T" | "𝖳"),) if kind_of(head) != "number":
            return "transpose"
        case (Atom(_, "c" | "C"),) if text_of(head).isupper() or isinstance(head, Group):
            return "complement"
        case (Atom(_, "−"), Atom("number", "1")) if not is_number:
            return "inverse"
        case (Atom("symbol", "+" | "−" as sign),):
            sides = {"+": "from above", "−": "from below"}
            return (sides if kind_of(head) == "number" else vocabulary.SIGNS)[sign]
        case (Atom("symbol", sign),) if sign in _RAISED:
            return _RAISED[sign]
        case (Group("(", body, ")"),):
            return f"superscript {_row(body)},"
        case (Atom("number", power),) if re.fullmatch("[4-9]", power):
            return f"to the {numbers.ordinal(power)}"
    if is_sum(row):
        return f"to the power {_row(row)},"
    return f"to the {_row(row).removeprefix('the ')}{'' if is_short(row) else ','}"


def _table(table: Table) -> str:
    cells = [cell for row in table.rows for cell in row]
    if len(cells) > MAX_ENTRIES:
        raise UnspeakableError(f"more than {MAX_ENTRIES} entries")
    if table.kind == "binom":
        return " choose ".join(map(_row, cells)) + ","
    if table.kind == "cases":
        cases = (_row(cell, {"&": "" if "text" in map(kind_of, cell) else "if"}) for cell in cells)
        return ", and ".join(cases) + ","
    if len(table.rows) == 1 or all(len(row) == 1 for row in table.rows):
        return f"the vector {', '.join(map(_row, cells))},"
    rows = (", ".join(map(_row, row)) for row in table.rows)
    return f"the matrix with first row {', next row '.join(rows)},"
