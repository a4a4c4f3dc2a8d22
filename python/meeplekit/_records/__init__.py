"""What people write down: records of games, typed positions and score pads."""
