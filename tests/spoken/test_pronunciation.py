import unicodedata

import pytest
from piper.phonemize_espeak import EspeakPhonemizer

from regression_geometry.narration.phonemes import transcribe
from regression_geometry.narration.spoken import lexicon
from regression_geometry.problems import LectureError


@pytest.fixture(scope="module")
def phonemise():
    espeak = EspeakPhonemizer()
    return lambda text: list(" ".join(map("".join, espeak.phonemize("en", text))))


def test_the_lexicon_uses_only_phonemes_that_the_default_voice_is_given(phonemise):
    emitted = set(phonemise(" ".join(lexicon.entries()) + " measure"))
    for word, ipa in lexicon.entries().items():
        assert set(unicodedata.normalize("NFD", ipa)) <= emitted, word
        assert ipa.count("ˈ") == 1, word


@pytest.mark.parametrize(
    ("say", "heard"),
    [
        ("x = -7", "mˈaɪnəs sˈɛvən"),
        ("R²", "skwˈeəd"),
        ("$a$, then", "ˈeɪ, ð"),
        ("xi", "ksˈaɪ"),
        ("dy", "dˈiː wˈaɪ"),
        ("sin x", "sˈaɪn"),
        ("Eigenvalues?", "ˈaɪɡənvˌaljuːz?"),
        ("Cauchy–Schwarz", "kˈəʊʃi"),
        ("Laplace's", "ləplˈɑːsɪz"),
        ("L’Hôpital", "lˌəʊpiːtˈɑːl"),
    ],
)
def test_what_the_voice_is_given(read, phonemise, say, heard):
    sentence = transcribe([token.voiced for token in read(say).tokens], phonemise)
    assert heard in "".join(sentence.phonemes)


def test_the_lexicon_changes_only_the_voice(read):
    say = "idempotent covariance homoscedastic Lagrange Poisson Bernoulli Cholesky"
    said = read(say)
    assert said.text == said.spoken == say
    assert all(token.voiced.startswith("[[") for token in said.tokens)


@pytest.mark.parametrize(
    ("pronounce", "say", "voiced"),
    [
        ({"Leibniz": "LYBE-nits"}, "(leibniz), Newton-Leibniz.", "lybe-nits, Newton-lybe-nits."),
        ({"Ito": "[[ˈiːtəʊ]]"}, "Ito's, too", "[[ˈiːtəʊz]], too"),
        ({"US": "the States"}, "US and us", "the States and us"),
        ({"de Moivre": "duh mwahv"}, "by de Moivre.", "by duh mwahv."),
        ({"$R ^ 2$": "the fit"}, "$R^2 = 1$, R²", "the fit equals one, the fit"),
        ({"$x + y$": "the total"}, "$x+y$.", "the total."),
        ({"⊛": "star"}, "$f ⊛ g$ or f ⊛ g", "f star g or f star g"),
        ({"z": "zee"}, "$z^2$ and zoo", "zee squared and zoo"),
    ],
)
def test_the_script_has_the_last_word(read, pronounce, say, voiced):
    said = read(say, pronounce=pronounce)
    assert said.voiced == voiced
    assert said.text == read(say.replace("⊛", "∗")).text.replace("*", "⊛").replace("∗", "⊛")
    assert "[[" not in said.spoken


@pytest.mark.parametrize("respelling", ["", "...", "[[a", "[[]]", "$x$"])
def test_a_respelling_must_be_sayable(read, respelling):
    with pytest.raises(LectureError, match="pronounce gives Euler"):
        read("Anything.", pronounce={"Euler": respelling})


def test_other_languages_get_no_english(read):
    say = "Laplace a dit: 3,5 % sin $x = 2$, -7 - et $R^2$."
    said = read(say, language="fr", pronounce={"$R^2$": "R deux", "=": "égale", "−": "moins"})
    assert said.voiced == "Laplace a dit: 3,5 % sin x égale 2, moins 7 - et R deux."
    assert said.text == "Laplace a dit: 3,5 % sin x = 2, −7 - et R²."


@pytest.mark.parametrize(
    "say", ["$R^2$", "$x - y$", "$hat(y)$", "$n!$", "x < y", "R²", "-7", "x - y", "x = y", "β"]
)
def test_other_languages_drop_no_symbol(read, say):
    with pytest.raises(LectureError, match="pronounce"):
        read(say, language="de")
