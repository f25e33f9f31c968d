"""What an agent sees and acts on. `interface.py` defines a surface, and `browser/` implements one."""
