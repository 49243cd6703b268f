"""What the studio asks of one folder: its files, cards, faces, games and long jobs."""
