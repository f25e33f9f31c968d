"""An episode's two doors to its apps: one for its scripts, and one for its pages."""
