"""The scripts of every bundle that we build. They stand alone on the standard library."""
