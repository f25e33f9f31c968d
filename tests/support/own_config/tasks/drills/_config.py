"""Makes this folder a config of its own."""
