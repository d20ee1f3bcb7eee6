"""What a text is about: its terms, keywords, counts and sentences."""
