"""Names, numbers, rolls and files as people write them."""
