"""Reading and writing files of characters. Every reader takes bytes."""
