"""The types and small utilities that every layer uses: errors, actions, observations, results and options."""
