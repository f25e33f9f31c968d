"""Writes the golden database: a wholesaler, and its books from New Year to 11 March 2026."""
