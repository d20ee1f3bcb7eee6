"""Tables that find characters and words."""
