"""The picture of the range track."""
