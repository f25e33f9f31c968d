"""Running the kit's commands elsewhere: in a container of its image, or in a Daytona sandbox.

A place gives one thing, a `Link` to the standard input and output of `inside.py`. Files, keys, output and
connections to this machine's servers all go over it, so nothing is mounted and no key is on a command line.
"""
