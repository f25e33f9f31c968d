#!/bin/bash
# Plays the reference solution through the command that the agent has.
exec browser solve "$(dirname "$0")/reference.json"
