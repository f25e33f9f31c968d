"""Run folders. No other package writes to one."""
