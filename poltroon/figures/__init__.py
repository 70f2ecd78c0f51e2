"""Who fights: sheets, the bestiary, and lists of foes as a GM types them."""
