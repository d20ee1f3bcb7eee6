"""Runs a model and a user's words over a text."""
