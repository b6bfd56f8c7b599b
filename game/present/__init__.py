"""What a player is told and offered, as plain logic that the window and the page both draw."""
