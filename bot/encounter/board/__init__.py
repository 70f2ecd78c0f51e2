"""What the table sees of a fight: its board, its reports and its history."""
