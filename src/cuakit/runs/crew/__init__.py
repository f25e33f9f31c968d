"""Playing a run's attempts in other processes, on this machine or on a Ray cluster."""
