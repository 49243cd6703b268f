"""Plays a wish's scenario to its end, for what a scenario cannot state."""

from functools import cache
from pathlib import Path

from cardlang import project
from cardlang.runtime.game import Game
from cardlang.runtime.view import View
from cardlang.testing.runner import _Player
from cardlang.testing.scene import Scene


@cache
def _build(wish: int) -> project.Build:
    [path] = Path(__file__).parent.glob(f"{wish:02}_*.cards")
    return project.check_paths([str(path)], with_scenarios=True).sound().builds[0]


def views_after(wish: int, name: str, *, seed: int | None = None) -> list[View]:
    """Each seat's view, yours first, after the one scenario whose name starts with `name`. It must pass."""
    build = _build(wish)
    [scenario] = [s for card_set in build.program.sets for s in card_set.scenarios if s.name.startswith(name)]
    scene = Scene(build, scenario)
    if seed is not None:
        scene.g.random = seed
    player = _Player(scene, scenario.steps)
    player.play()
    game = Game(player.scene.g, None)
    return [game.view(seat) for seat in range(game.seats)]
