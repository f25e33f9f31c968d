"""Plays a run on a two-node Ray cluster, and loses a node. Run it only in a network namespace of its own.

python -m tests.support.cluster FOLDER
"""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

from tests.support.commands import CUAKIT, eventually, own_processes


def main(folder):
    # Ray asks cloud metadata addresses and probes an outside one, whatever its settings.
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    (folder / "home").mkdir()
    (folder / "home/ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    os.environ.update(
        HOME=str(folder / "home"),
        RAY_USAGE_STATS_ENABLED="0",
        RAY_USAGE_STATS_REPORT_URL="http://127.0.0.1:9/",
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
    )
    from ray.cluster_utils import Cluster

    node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 2**27}
    cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    try:
        second = cluster.add_node(**node)
        cluster.wait_for_nodes()
        statuses = {}
        for name, arguments in json.loads((folder / "runs.json").read_text()).items():
            out = folder / name.removesuffix("-resumed")
            command = [
                *CUAKIT,
                "run",
                "--on",
                "ray",
                "--ray-address",
                cluster.address,
                "--out",
                out,
                *arguments,
            ]
            run = subprocess.Popen(command, cwd=folder / "user")
            if name == "losing":
                eventually(lambda out=out: len(list(out.glob("episodes/*/*/trajectory.json"))) >= 2, 240)
                assert len(own_processes("cuakit.runs.worker")) == 2
                cluster.remove_node(second, allow_graceful=False)
            statuses[name] = run.wait()
        eventually(lambda: not own_processes("cuakit.runs.worker"))
        (folder / "statuses.json").write_text(json.dumps(statuses))
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
