"""Many texts at once: batches, columns and counts."""
