"""LaTeX maths to Typst maths. A macro is either known or an error, never passed through."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace

from regression_geometry.problems import LectureError, suggest
from regression_geometry.typeset import latex_names as known
from regression_geometry.typeset import latex_tables
from regression_geometry.typeset.draft import quoted
from regression_geometry.typeset.latex_atoms import EMPTY, RULE, Atom, argument, line, script
from regression_geometry.typeset.limits import check_depth
from regression_geometry.typeset.slots import SLOT

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\d+(?:\.\d+)?|\{,\}|:=|\.\.\.|.", re.DOTALL)
_DOUBLED_BARS = re.compile(r"(?<![\\|])\|\|([^|]+)\|\|")
_ROW_GAP = re.compile(r"\[-?[\d.]+(?:pt|em|ex|mm|cm)\]")
_ROW_END = "\\\\"


def latex_to_typst(source: str) -> str:
    return line(_Reader(_DOUBLED_BARS.sub(r"\\|\1\\|", source)).until(""))


def _apply(template: str, *arguments: str) -> Atom:
    return Atom(template.replace(",", ", ").replace("%", "{}").format(*arguments))


class _Reader:
    def __init__(self, source: str, depth: int = 0) -> None:
        self._remaining = _TOKEN.findall(source)[::-1]
        self._depth = depth

    def _peek(self) -> str:
        while self._remaining and self._remaining[-1].isspace():
            self._remaining.pop()
        return self._remaining[-1] if self._remaining else ""

    def _accept(self, token: str) -> bool:
        return self._peek() == token and bool(self._remaining.pop())

    def until(self, end: str) -> list[Atom]:
        """The atoms before `end`, which is consumed. "" stands for the end of the source."""
        atoms = self._sequence((end,))
        if self._peek() != end:
            raise LectureError.of(f"a '{end}' is missing from the formula")
        del self._remaining[-1:]
        return atoms[:-1] if atoms[-1:] == [Atom("\\")] else atoms

    def _sequence(self, ends: tuple[str, ...]) -> list[Atom]:
        self._depth += 1
        check_depth(self._depth)
        atoms: list[Atom] = []
        while (token := self._peek()) and token not in ends:
            self._remaining.pop()
            if token in ("^", "_", "'"):
                self._attach(token, atoms)
            elif token in ("\\limits", "\\nolimits") and atoms:
                function = "limits" if token == "\\limits" else "scripts"
                atoms[-1] = replace(
                    atoms[-1], base=f"{function}({argument([Atom(atoms[-1].base)])})"
                )
            elif token in known.SWITCHES:
                rest = self._sequence((*ends, "&", _ROW_END, "\\right"))
                atoms.append(_apply(known.SWITCHES[token], argument(rest)))
            elif token in known.INFIXES:
                atoms = [
                    _apply(known.INFIXES[token], argument(atoms), argument(self._sequence(ends)))
                ]
            elif token == "\\begin":
                atoms += self._environment(alone=not atoms and self._depth == 1)
            else:
                atoms += self._item(token)
        self._depth -= 1
        return atoms

    def _attach(self, operator: str, atoms: list[Atom]) -> None:
        base = atoms.pop() if atoms and atoms[-1].base not in ("&", "\\") else EMPTY
        if base.side == "left" or base.base in ("(", "[", "{"):
            atoms.append(base)
            base = EMPTY
        if operator == "'":
            atoms.append(replace(base, primes=base.primes + "'"))
            return
        operand = self._argument(operator)
        if operator == "^" and operand == [Atom("compose")]:
            atoms += [base, Atom("degree")]
            return
        if any(taken.startswith(operator) for taken in base.scripts):
            base = Atom(f"scripts({argument([base])})")
        atoms.append(replace(base, scripts=(*base.scripts, operator + script(operand))))

    def _argument(self, owner: str) -> list[Atom]:
        token = self._peek()
        if token in ("", "}", "&", "^", "_", "'", _ROW_END):
            raise LectureError.of(f"'{owner}' lacks an argument", "put it in braces after it")
        self._remaining.pop()
        if token[0].isdigit():  # \frac12
            self._remaining += _TOKEN.findall(token[1:])[::-1]
            return [Atom(token[0])]
        if token == "{":
            return self.until("}")
        self._depth += 1
        check_depth(self._depth)
        atoms = self._item(token)
        self._depth -= 1
        return atoms

    def _verbatim(self, owner: str) -> str:
        if not self._accept("{"):
            raise LectureError.of(f"'{owner}' lacks an argument", "put it in braces after it")
        text, depth = "", 1
        while self._remaining:
            token = self._remaining.pop()
            depth += (token == "{") - (token == "}")
            if not depth:
                return text
            text += token
        raise LectureError.of("a '}' is missing from the formula")

    def _item(self, token: str) -> list[Atom]:
        if token == "{":
            return self.until("}") or [EMPTY]
        if token in ("}", "\\end", "$"):
            raise LectureError.of(f"a stray '{token}' in the formula", "remove it")
        if token == "{,}":
            return [Atom('class("normal", \\,)')]
        if token == "\\hline":
            return [RULE]
        if token in known.IGNORED:
            return []
        if token in known.TEXTS:
            return self._text(known.TEXTS[token], self._verbatim(token))
        if token in known.FUNCTIONS:
            return [self._function(token)]
        if token in known.BIG:
            return [Atom(self._delimiter(token), size=known.BIG[token])]
        if token in _SPECIAL:
            return _SPECIAL[token](self, token)
        return [Atom(_symbol(token))]

    def _function(self, macro: str) -> Atom:
        template = known.FUNCTIONS[macro]
        arguments = [self._argument(macro) for _ in range(template.count("%"))]
        letters = [str(atom) for atom in arguments[0]]
        if (
            macro == "\\mathrm"
            and len(letters) > 1
            and all(len(x) == 1 and x.isalpha() for x in letters)
        ):
            return Atom(quoted("".join(letters)))
        return _apply(template, *map(argument, arguments))

    def _text(self, template: str, source: str) -> list[Atom]:
        atoms = []
        for index, piece in enumerate(re.split(r"(?<!\\)\$|\\[()]", source)):
            if index % 2:
                atoms += _Reader(piece, self._depth).until("")
            elif piece:
                atoms.append(_apply(template, quoted(_plain(piece))))
        return atoms

    def _delimiter(self, owner: str) -> str:
        token = self._peek()
        if token in ("", "{", "}", "&", "^", "_", "'", "$", _ROW_END):
            raise LectureError.of(f"'{owner}' needs a bracket after it", "a brace is written \\{")
        self._remaining.pop()
        return {"<": "⟨", ">": "⟩"}.get(token) or _symbol(token)

    def _environment(self, alone: bool) -> list[Atom]:
        written = self._verbatim("\\begin")
        name = written.removesuffix("*")
        if name not in (every := {*known.MATRICES, *known.CASES, *known.ALIGNED}):
            raise LectureError.of(f"unknown environment '{written}'", suggest(name, every))
        columns = (
            self._verbatim(f"\\begin{{{name}}}")
            if name in ("array", "alignat", "alignedat")
            else ""
        )
        if name in known.MATRICES and written != name and self._accept("["):
            columns = line(self.until("]"))
        atoms = self.until("\\end")
        if (ended := self._verbatim("\\end")) != written:
            raise LectureError.of(f"\\begin{{{written}}} is ended by \\end{{{ended}}}")
        if name in known.CASES:
            return [latex_tables.cases(name, atoms)]
        if name in known.MATRICES:
            return [latex_tables.matrix(name, columns, atoms)]
        return latex_tables.aligned(atoms, is_whole_formula=alone and not self._peek())

    def row_end(self, _: str) -> list[Atom]:
        if _ROW_GAP.match("".join(self._remaining[:-9:-1])):
            self.until("]")
        return [Atom("\\")]

    def side(self, macro: str) -> list[Atom]:
        return [Atom(self._delimiter(macro), side="left" if macro == "\\left" else "right")]

    def middle(self, macro: str) -> list[Atom]:
        return [
            Atom("thin"),
            Atom(f"mid({argument([Atom(self._delimiter(macro))])})"),
            Atom("thin"),
        ]

    def root(self, macro: str) -> list[Atom]:
        if self._accept("["):
            return [_apply("root(%,%)", argument(self.until("]")), argument(self._argument(macro)))]
        return [_apply("sqrt(%)", argument(self._argument(macro)))]

    def operator(self, macro: str) -> list[Atom]:
        template = "limits(op(%))" if self._accept("*") else "op(%)"
        return [_apply(template, quoted(_plain(self._verbatim(macro))))]

    def extremum(self, macro: str) -> list[Atom]:
        return [Atom(f'limits(op("arg {macro[4:]}"))')]

    def brace(self, macro: str) -> list[Atom]:
        arguments = [argument(self._argument(macro))]
        if self._accept("_" if macro == "\\underbrace" else "^"):
            arguments.append(argument(self._argument(macro)))
        return [Atom(f"{macro[1:]}({', '.join(arguments)})")]

    def stack(self, macro: str) -> list[Atom]:
        note, base = argument(self._argument(macro)), argument(self._argument(macro))
        if SLOT in note and SLOT in base:  # Typst wants them in the other order
            raise LectureError.of(f"only one argument of '{macro}' may hold a value")
        operator = "_" if macro == "\\underset" else "^"
        return [Atom(f"limits({base})", scripts=(f"{operator}({note})",))]

    def arrow(self, macro: str) -> list[Atom]:
        below = "_" + script(self.until("]")) if self._accept("[") else ""
        head = "->" if macro == "\\xrightarrow" else "<-"
        return [Atom(f"stretch({head})", scripts=(below, "^" + script(self._argument(macro))))]

    def negation(self, macro: str) -> list[Atom]:
        negated = argument(self._argument(macro))
        character = known.NEGATABLE.get(negated, negated)
        if len(struck := unicodedata.normalize("NFC", character + "\u0338")) == 1:
            return [Atom({"≠": "!=", "∉": "in.not"}.get(struck, struck))]
        return [Atom(f'class("relation", cancel({negated}))')]

    def aside(self, macro: str) -> list[Atom]:
        modulus = [Atom("mod")] if macro == "\\pmod" else []
        return [Atom("quad"), Atom("("), *modulus, *self._argument(macro), Atom(")")]

    def group(self, macro: str) -> list[Atom]:
        return self._argument(macro)

    def unseen(self, macro: str) -> list[Atom]:
        if SLOT in self._verbatim(macro):
            raise LectureError.of(f"a value inside '{macro}' would never be seen", "remove it")
        return [] if macro in ("\\label", "\\vphantom") else [Atom("quad")]


_SPECIAL: dict[str, Callable[[_Reader, str], list[Atom]]] = {
    f"\\{name}": read
    for macros, read in {
        "\\": _Reader.row_end,
        "left right": _Reader.side,
        "middle": _Reader.middle,
        "sqrt": _Reader.root,
        "operatorname": _Reader.operator,
        "argmin argmax": _Reader.extremum,
        "underbrace overbrace": _Reader.brace,
        "overset underset stackrel": _Reader.stack,
        "xrightarrow xleftarrow": _Reader.arrow,
        "not": _Reader.negation,
        "pmod tag": _Reader.aside,
        "substack": _Reader.group,
        "label hspace phantom hphantom vphantom": _Reader.unseen,
    }.items()
    for name in macros.split()
}


def _symbol(token: str) -> str:
    if token in known.SYMBOLS:
        return known.SYMBOLS[token]
    if not token.startswith("\\"):
        return token
    if token[1:].isspace():
        return "space"
    if token in known.UNSUPPORTED:
        raise LectureError.of(f"'{token}' is not supported", known.UNSUPPORTED[token])
    if token in known.rare_symbols():
        return known.rare_symbols()[token]
    common = [*known.SYMBOLS, *known.FUNCTIONS, *known.TEXTS, *known.BIG, *_SPECIAL, "\\begin"]
    close = suggest(token, common) or ""
    fix = f"for a function's name, write \\operatorname{{{token[1:]}}}"
    if not token[1:].isalpha():
        fix = "remove the backslash"
    elif close.startswith("did you mean"):
        fix = f"{close} Or, {fix}"
    raise LectureError.of(f"unknown LaTeX macro '{token}'", fix)


def _plain(text: str) -> str:
    """The characters that LaTeX's text mode would draw."""

    def character(match: re.Match[str]) -> str:
        token = match[0]
        if token in ("~", "\\,", "\\;", "\\:", "\\ ", "\\quad") or token.isspace():
            return " "
        if token[1:].isalpha() or token == _ROW_END:
            raise LectureError.of(
                f"'{token}' cannot stand inside text", "close the braces before it"
            )
        return token[1:]

    return re.sub(r"\\[A-Za-z]+|\\.|[~{}]|\s+", character, text)
