import pytest
from hypothesis import given
from hypothesis import strategies as st
from piper.phonemize_espeak import EspeakPhonemizer

from regression_geometry.narration.phonemes import transcribe, with_open_final_a


@pytest.fixture(scope="module")
def read():
    espeak = EspeakPhonemizer()

    def read(*tokens, language="en"):
        def phonemise(text):
            return list(" ".join(map("".join, espeak.phonemize(language, text))))

        sentence = transcribe([with_open_final_a(token, phonemise) for token in tokens], phonemise)
        whole = "".join(sentence.phonemes)
        return whole, [whole[token.start : token.stop] for token in sentence.tokens]

    return read


def test_words_that_espeak_runs_together_are_told_apart(read):
    whole, words = read("Slope", "of", "the", "line", "3.5")
    assert "ɒvðə" in whole
    assert words[1:] == ["ɒv", "ðə", "lˈaɪn", "θɹˈiː pɔɪnt fˈaɪv"]


def test_a_block_keeps_its_punctuation_and_its_neighbours_their_weak_forms(read):
    whole, words = read("Is", "a", "[[kˈəʊʃi]],", "the", "[[ˈaɪɡən]]?")
    assert whole.endswith("ɐ kˈəʊʃi, ðɪʲ ˈaɪɡən?")
    assert words[2::2] == ["kˈəʊʃi", "ˈaɪɡən"]


def test_a_final_a_is_not_read_as_er(read):
    _, words = read("data", "are", "formulas,", "later", "bias", "was", "[[data]]")
    assert words == ["dˈeɪtʌ", "ɑː", "fˈɔːmjʊlʌz", "lˈeɪtə", "bˈaɪəs", "wɒz", "data"]


def test_another_language(read):
    assert read("Die", "Gerade", "steigt.", language="de")[1][2] == "ʃtˈaɪkt"


PIECES = ["of", "the", "a", "in", "is", "for", "", "—", "x,", "(y)", "12", "[[ʒʒ]]", "to [[ʒʒ]];"]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12))
def test_every_block_lands_whole_in_its_own_token(read, tokens):
    whole, words = read(*tokens)
    assert ["ʒʒ" in word for word in words] == ["ʒʒ" in token for token in tokens]
    assert not {"b", "d"} & set(whole), "part of a stand-in word was left"
