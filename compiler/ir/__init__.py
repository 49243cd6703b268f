"""The checked program. Every word in it is resolved and typed. Its nodes are used as `ir.Name`."""

from .abilities import *  # noqa: F403
from .expressions import *  # noqa: F403
from .statements import *  # noqa: F403
from .traversal import *  # noqa: F403
