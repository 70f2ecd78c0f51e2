"""Running an AACS encounter for a table of people."""
