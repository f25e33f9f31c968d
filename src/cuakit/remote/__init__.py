"""Running parts of the kit in other processes: on this machine, in a container, on Daytona or on Ray.

A `Backend` starts a Python module and connects to its standard input and output. Everything else travels
over that connection as JSON (`rpc.py`), so nothing is mounted and no key is on a command line.
"""
