"""Cut Chinese text into words and tag them."""
