"""The objects of the public API: rules, games and views."""
