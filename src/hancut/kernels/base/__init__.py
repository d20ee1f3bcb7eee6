"""Memory, characters, strings and the lattice, which every other kernel uses."""
