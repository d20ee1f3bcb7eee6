"""What fills the lattice: rules, scores and user words."""
