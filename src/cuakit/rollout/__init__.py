"""The loop that plays an episode, for the kit's agents and for outside harnesses alike."""
