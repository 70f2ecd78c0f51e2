"""The campaign's characters at a glance, and looking after them in or between fights."""
