"""Is a card still where a line of an ability takes it to be?"""
