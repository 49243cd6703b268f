"""What lies behind `for_tools`: observing a game, looking ahead in one, and staging one."""
