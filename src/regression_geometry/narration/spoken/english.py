"""English narration, word by word, where the neighbours decide: "a" or the variable a, a dash or a
minus, a year or a number."""

import re
from collections.abc import Sequence

from regression_geometry.narration.spoken import lexicon, numbers, prose, vocabulary
from regression_geometry.narration.spoken.respellings import Respellings
from regression_geometry.narration.spoken.speech import spoken
from regression_geometry.narration.spoken.words import Word

_NOTHING = Word((), "", "", "", "")
_PLAIN = re.compile("[A-Za-z]{2,}")
_ABBREVIATIONS = {
    "e.g": "for example",
    "i.e": "that is",
    "cf": "compare",
    "vs": "versus",
    "w.r.t": "with respect to",
    "s.t": "such that",
    "approx": "approximately",
    "eq": "equation",
    "fig": "figure",
    "dr": "Doctor",
    "prof": "Professor",
    "mr": "Mister",
}
_NEVER_AFTER_AN_ARTICLE = re.compile(
    "is|are|was|be|has|and|or|equals|to|of|in|on|by|for|from|with|as|at|that|the|over|times|goes"
    "|gets|gives|grows|increases|decreases|approaches|tends|becomes|must|can|will|does|itself|we"
)
_AFTER_EITHER = re.compile("plus|minus|squared|cubed|prime|hat|bar|transpose|inverse")
_BEFORE_A_YEAR = re.compile(
    "in|since|until|year|circa|january|february|march|april|may|june|july|august|september"
    "|october|november|december"
)
_AFTER_A_YEAR = re.compile(r"[A-Z].*|.{0,4}|.*[^s]|was|this|his|its")  # not "in 2000 trials"
_SCALE = re.compile("thousand|[mb]illion|trillion")
_SIGN = re.compile(f"[-*^{''.join(vocabulary.RELATIONS | vocabulary.OPERATORS)}]|[<>!:]=")
_TERM = re.compile(r"[-−+]?(?:[^\W\d_]|d[a-z]|.*[\d()|²³√].*|[^\x00-\x7f]+|pi|.*[Α-ω].*)")


class Reader:
    def __init__(self, words: Sequence[Word], given: Respellings) -> None:
        self._words, self._given = words, given

    def read(self, index: int) -> str:
        """Marked words (see `lexicon`), then the punctuation that shapes the voice's tune."""
        word, before, after = self._at(index), self._at(index - 1), self._at(index + 1)
        if _PLAIN.fullmatch(word.source) and not (after.opening or before.core[-1:].isdigit()):
            return prose.phrase(word.core, self._given)
        if said := self._given.get(word.text):
            return said + "." * (word.text.endswith(".") and _starts_sentence(after))
        if not word.core:
            is_list = re.match(r"\.\.\.|…", word.closing) and before.closing.endswith(",")
            return ("and so on" if is_list else "") + _pause(word.closing, after)
        closing = word.closing
        if word.has_formula:
            said = self._given.get(word.core) or self._with_formulas(word)
            closing = word.core[-1] * (word.core[-1] in ".,;?") + closing
        elif mark := _maths_mark(word, before, after):
            said, closing = prose.phrase(word.core + mark, self._given), closing[len(mark) :]
        elif respelled := self._given.get(word.core):
            said = respelled
        elif closing.startswith(".") and (said := _abbreviation(word, before, after)):
            closing = closing[1:] if after.text else closing
        else:
            said = self._in_context(index) or prose.phrase(word.core, self._given)
        is_aside = after.opening.startswith("(") and not _is_term(after)
        ends_aside = ")" in closing and not _is_term(word)
        pause = _pause(closing, after) or "," * (is_aside or ends_aside)
        return (said.rstrip(",") if pause else said) + pause

    def _at(self, index: int) -> Word:
        return self._words[index] if 0 <= index < len(self._words) else _NOTHING

    def _with_formulas(self, word: Word) -> str:
        said = ""
        for index, part in enumerate(word.parts):
            if part.formula:
                said += " " + spoken(self._given.applied(part.formula))
            elif index and re.fullmatch("['’]?s", part.text):
                said = lexicon.with_s(said)
            elif index and re.fullmatch("-?(th|st|nd|rd)", part.text):
                said = numbers.nth(said)
            else:
                said += " " + prose.phrase(part.text.strip("-–"), self._given)
        return " ".join(said.split()).replace(" ,", ",")

    def _in_context(self, index: int) -> str | None:
        word, before, after = self._at(index), self._at(index - 1), self._at(index + 1)
        text = word.core
        between_terms = _is_term(before) and not before.closing.strip(")]}'!") and _is_term(after)
        if text in {"a", "A"} and _is_variable(word, before, after, self._at(index + 2)):
            return vocabulary.letter(text)
        if text in {"-", "–"}:
            in_equation = any(self._at(index - back).text == "=" for back in range(1, 5))
            return "minus" if between_terms or in_equation or _SIGN.fullmatch(before.core) else ","
        if text == "I" and before.text.lower() == "type":
            return "one"
        if text in prose.UNITS and before.text == "1":
            return prose.UNITS[text]
        if text in {"*", "/", "|"} and between_terms:
            return {"*": "times", "/": "over", "|": "given"}[text]
        if re.fullmatch("[a-z]-[a-z]", text) and after.core.startswith("plane"):
            return vocabulary.spelled(text[::2])
        if re.fullmatch(r"\d+-\d+", text) and any(_SIGN.fullmatch(w.core) for w in (before, after)):
            return prose.phrase(text.replace("-", "−"), self._given)
        if re.fullmatch(r"1[5-9]\d\d|20\d\d", text) and _is_year(word, before, after):
            return numbers.year(text)
        if (price := _price(word, after)) is not None:
            return numbers.number(price[1:])
        if (price := _price(before, word)) is not None:
            return f"{text} {vocabulary.CURRENCIES[price[0]]}s"
        return None


def _pause(closing: str, after: Word) -> str:
    if "..." in closing or "…" in closing:
        return "." if _starts_sentence(after) and not closing.endswith(",") else ","
    return re.sub("[^.,;:?!]", "", closing)[-1:]


def _starts_sentence(word: Word) -> bool:
    return not word.text or word.core[:1].isupper()


def _is_term(word: Word) -> bool:
    return word.has_formula or bool(_TERM.fullmatch(word.core) or prose.is_maths_name(word.core))


def _maths_mark(word: Word, before: Word, after: Word) -> str:
    """The factorial of `n!` or the primes of `f''`, which look like punctuation."""
    if word.closing.startswith("!"):
        carries_on = word.closing[1:2] in {".", ","} or not _starts_sentence(after)
        is_counter = re.fullmatch(r"(.*[\W\d])?[jkmnrN]|.*\([^()]*[-−+][^()]*\)", word.core)
        return "!" * bool(is_counter or (carries_on and _is_term(word)))
    if word.closing.startswith(")!") and _SIGN.fullmatch(before.core):
        return ")!"
    primes = re.match("['’]*", word.closing)
    is_quoted = any(quote in word.opening for quote in "'‘")
    return primes[0] if primes and not is_quoted and re.search(r"\b[a-zA-Z]$", word.core) else ""


def _abbreviation(word: Word, before: Word, after: Word) -> str:
    """What is said for a word whose full stop does not end the sentence."""
    is_initial = re.compile(r"[A-Z]\.").fullmatch
    if is_initial(word.text) and (is_initial(before.text) or is_initial(after.text)):
        return vocabulary.letter(word.core)
    if not _starts_sentence(after):
        if re.fullmatch(r"(?:[a-zA-Z]\.)+[a-zA-Z]", word.core):
            letters = vocabulary.spelled(word.core[::2])
            return _ABBREVIATIONS.get(word.core.lower(), letters)
        if word.core in {"etc", "al"}:
            return word.core
    return _ABBREVIATIONS.get(word.core.lower(), "") if after.text else ""


def _is_variable(word: Word, before: Word, after: Word, next_but_one: Word) -> bool:
    if word.closing or not after.text or _SIGN.fullmatch(after.core):
        return True
    if word.core == "A" and before.text and not before.closing and not word.opening:
        return True
    if _AFTER_EITHER.fullmatch(after.core):  # "a minus b", but "a minus sign"
        following = next_but_one.core
        is_noun = bool(after.closing) and word.core == "a" and not after.core.endswith("ed")
        return not is_noun and bool(
            after.closing
            or _is_term(next_but_one)
            or _SIGN.fullmatch(following)
            or _NEVER_AFTER_AN_ARTICLE.fullmatch(following)
            or _AFTER_EITHER.fullmatch(following)
        )
    is_factor = re.fullmatch("[bcx]", after.core) and (after.closing or len(next_but_one.core) < 4)
    return bool(is_factor or _NEVER_AFTER_AN_ARTICLE.fullmatch(after.core))


def _is_year(word: Word, before: Word, after: Word) -> bool:
    is_count = not word.closing and not _AFTER_A_YEAR.fullmatch(after.core)
    return bool(_BEFORE_A_YEAR.fullmatch(before.core.lower())) and not is_count


def _price(word: Word, after: Word) -> str | None:
    """The `$3` of "$3 million", whose currency is said last."""
    if _SCALE.fullmatch(after.core) and not word.closing and word.core[:1] in vocabulary.CURRENCIES:
        return word.core if re.fullmatch(numbers.NUMBER, word.core[1:]) else None
    return None
