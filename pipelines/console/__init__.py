"""What the commands share: their options, and how they print results and notes."""
