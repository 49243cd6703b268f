"""What players are asked, and which of their options really differ."""
