"""What players and leaders tell their figures to do."""
