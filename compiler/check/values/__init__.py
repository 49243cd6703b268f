"""The meanings of values: amounts, conditions, zones, events, and which cards a sentence is about."""
