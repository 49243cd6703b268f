"""State, zones, events, triggers, the stack, decisions and the driver. It imports only the model."""
