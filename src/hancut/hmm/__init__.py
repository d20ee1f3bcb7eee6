"""Discrete hidden Markov models for any sequences, with nothing Chinese in them."""
