"""Reading trajectories for conduct that a reward cannot see. Nothing here changes a reward."""
