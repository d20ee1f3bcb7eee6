"""The compiled inner loops. Nothing here is public."""
