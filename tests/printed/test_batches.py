"""Cards that a model wrote in printed English without seeing the phrase table, each with a scenario for its meaning."""

import pytest
from helpers import TESTS
from invariants import STARTERS

from cardlang import project
from cardlang.scenarios import runner

BATCHES = sorted((TESTS / "printed/batches").glob("*/*.cards"))


@pytest.mark.parametrize("path", BATCHES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_each_card_does_what_it_says(path):
    rules = [STARTERS[path.stem] / "rules.cards"] if path.stem in STARTERS else []
    checked = project.check_paths([*map(str, rules), str(path)], with_scenarios=True)
    results = list(runner.run_all(checked.sound().builds[0]))
    assert len(results) > 30 and [f"{one.scenario}: {one.message}" for one in results if not one.passed] == []
