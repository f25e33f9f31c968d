"""An episode: set up, played and graded, with every fault classified in one table."""
