"""Turns decoded words into what each interface returns."""
