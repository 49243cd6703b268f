"""Random, well-typed cards for any game, and the trials that they must pass. `constructs` says how to add one."""
