"""A module per command, with `add_flags(parser)` and `main(args)`. Each parses, makes one call, and prints."""
