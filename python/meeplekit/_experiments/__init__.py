"""What plays many games: the arena, and training."""
