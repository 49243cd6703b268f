"""The default bot. `sim/fitting/` fits its weights to each game. Playing by them needs only the standard library."""

from .basis import BENT, of_sketch, of_term, routine_of, stamp_of
from .judge import Judge, lateness, log_odds, stage_of
from .patience import PatientBot
from .player import FittedBot, Weighing
from .weights import Weights, weights_from

__all__ = [
    "BENT", "FittedBot", "Judge", "PatientBot", "Weighing", "Weights", "lateness", "log_odds", "of_sketch", "of_term",
    "routine_of", "stage_of", "stamp_of", "weights_from",
]  # fmt: skip
