"""The GM's tools."""
