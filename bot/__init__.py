"""Everything between the rules and Discord's commands, in one folder for each feature."""
