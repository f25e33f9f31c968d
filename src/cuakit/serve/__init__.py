"""Episodes for other programs: the HTTP API, its client, and the MCP server."""
