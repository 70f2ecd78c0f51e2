"""Figures in free text.

`lines` takes the markup off. `passages` divides the lines among figures, by their names and
statistics. `sheets` then gives each piece of each line to its figure, or to the ledger.
"""
