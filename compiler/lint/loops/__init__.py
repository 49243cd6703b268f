"""Which triggers set each other off without end?"""
