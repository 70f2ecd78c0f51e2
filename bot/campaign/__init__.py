"""What a group keeps between fights: GMs, house rules, characters and monsters."""
