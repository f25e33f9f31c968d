"""The catalogs of the built-in apps, one module for each."""
