"""The cookbook is what the wishes make of it."""

from pathlib import Path

import cookbook


def test_the_cookbook_is_current():
    written = (Path(__file__).parents[2] / "docs/guide/cookbook.md").read_text("utf-8")
    assert written == cookbook.page(), "run: python tests/wishes/cookbook.py > docs/guide/cookbook.md"
    assert written.count("](../../tests/wishes/") == len(list(Path(__file__).parent.glob("*.cards"))) == 62
