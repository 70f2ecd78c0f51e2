"""Who is asking, how to answer them, and what every feature shares."""
