"""What runs inside the sandbox. It may import nothing else of the kit."""
