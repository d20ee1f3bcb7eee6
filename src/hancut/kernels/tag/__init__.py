"""What labels words once they are cut."""
