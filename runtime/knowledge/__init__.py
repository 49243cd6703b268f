"""What each player knows, and how that is put into words."""
