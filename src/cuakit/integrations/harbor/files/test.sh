#!/bin/bash
# Grades the episode with the task's own reward. If the environment broke, it writes no reward: Harbor then leaves
# the trial out, instead of counting a zero.
set -u
server=/usr/local/bin/cuakit-episode logs=/logs/verifier
[ -x $server ] || { echo "This runs in the task's container." >&2; exit 1; }

# Harbor lets the agent write in $logs, so nothing of the agent's may be left to do so.
sudo -n -u agent bash -c 'kill -KILL -1' 2>/dev/null
mkdir -p $logs
rm -rf $logs/reward.txt $logs/reward.json $logs/run

reward=$(sudo -n -H -u cuakit $server grade)
status=$?
cp -r /home/cuakit/run $logs/run 2>/dev/null
[ $status = 0 ] || exit $status
echo "$reward" > $logs/reward.txt
