"""Everything between the rules and Discord's commands: sessions, text, picture and client."""
