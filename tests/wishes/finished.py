"""Plays a wish's scenario to its end, for what a scenario cannot state."""

from functools import cache
from pathlib import Path

from cardlang import project
from cardlang.runtime.games.game import Game, View
from cardlang.scenarios.steps import Player


@cache
def _build(wish: int) -> project.Build:
    [path] = Path(__file__).parent.glob(f"{wish:02}_*.cards")
    return project.check_paths([str(path)], with_scenarios=True).sound().builds[0]


def views_after(wish: int, name: str, *, seed: int | None = None) -> list[View]:
    """Each seat's view, yours first, after the one scenario whose name starts with `name`. It must pass."""
    build = _build(wish)
    [scenario] = [s for card_set in build.program.sets for s in card_set.scenarios if s.name.startswith(name)]
    player = Player(build, scenario)
    if seed is not None:
        player.stage._g.random = seed
    player.play()
    game = Game(player.stage._g, None)
    return [game.view(seat) for seat in range(game.seats)]
