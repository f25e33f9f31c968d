"""The static report of a run, or of several."""
