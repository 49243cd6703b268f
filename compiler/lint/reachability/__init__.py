"""Where can a card be, and which events and conditions can ever come about?"""
