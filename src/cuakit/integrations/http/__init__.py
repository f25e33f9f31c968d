"""The HTTP API, and the client that `cuakit setup` and `cuakit grade` call it with."""
