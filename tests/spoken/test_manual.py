import re
from pathlib import Path

import yaml

MANUAL = (Path(__file__).parents[2] / "docs/spoken-maths.md").read_text(encoding="utf-8")


def test_the_tables_say_what_is_said(read):
    rows = [line[2:-2].split(" | ") for line in MANUAL.splitlines() if line.startswith("| `")]
    assert len(rows) > 20
    for source, *caption, words in rows:
        said = read(source.strip("`"))
        assert said.spoken == words
        assert caption in ([], [said.text])


def test_each_example_of_pronounce_is_used(read):
    pronounce = yaml.safe_load(re.search("```yaml(.*?)```", MANUAL, re.DOTALL)[1])["pronounce"]
    for key, said in pronounce.items():
        assert read(key, pronounce=pronounce).voiced == said
