"""What fitting has learnt of one game, and its stored form."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ...runtime.errors import GameError

FORMAT, VERSION = "cardlang bot weights", 1


@dataclass(frozen=True, eq=False)
class Weights:
    """Values are in log-odds of winning."""

    # For each feature of a player: its weight, what that gains if the turn is theirs, and what it gains late in a game.
    values: Mapping[str, Sequence[float]] = field(default_factory=dict)
    habits: Mapping[str, float] = field(default_factory=dict)  # for each feature of an option, towards taking it
    routines: frozenset[str] = frozenset()  # options that looking ahead has hardly ever bettered
    cards: Mapping[str, str] = field(default_factory=dict)  # those that were played, each with a stamp of what it was
    turns: int = 20  # in a typical game
    pace: float = 5.0  # decisions in a typical turn
    rules: str = ""  # a stamp of the rules that they were fitted to
    games: int = 0  # of self-play

    def to_json(self) -> str:
        """With a line for each weight, so that a change to stored ones can be read."""
        head = {"format": FORMAT, "version": VERSION, "rules": self.rules, "games": self.games, "turns": self.turns}
        head |= {"pace": self.pace, "routines": sorted(self.routines)}
        lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in head.items()]
        for name, table in (("cards", self.cards), ("values", self.values), ("habits", self.habits)):
            rows = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in sorted(table.items()))
            lines.append(f'"{name}": {{\n{rows}\n}}')
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @staticmethod
    def from_json(text: str) -> Weights:
        try:
            data = json.loads(text)
            if data["format"] != FORMAT:
                raise ValueError(data["format"])
            if data["version"] != VERSION:
                raise GameError(f"these weights are in format {data['version']!r}, and this cardlang reads {VERSION}")
            return Weights(
                values={name: (float(a), float(b), float(c)) for name, (a, b, c) in data["values"].items()},
                habits={name: float(weight) for name, weight in data["habits"].items()},
                routines=frozenset(data["routines"]),
                cards=dict(data["cards"]),
                turns=max(1, int(data["turns"])),
                pace=max(0.1, float(data["pace"])),
                rules=str(data["rules"]),
                games=int(data["games"]),
            )
        except GameError:
            raise
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise GameError("these are not the weights of a fitted bot") from None


# The same object for the same text, so that all the bots of a game share what has been worked out from it.
weights_from = lru_cache(maxsize=4)(Weights.from_json)
