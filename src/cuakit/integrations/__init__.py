"""Serving episodes to other programs: over HTTP, over MCP and as Harbor packages."""
