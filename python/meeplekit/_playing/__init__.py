"""What advises a player: bots, search, analysis and review."""
