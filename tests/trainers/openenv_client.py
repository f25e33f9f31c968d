"""Makes the calls on standard input through OpenEnv's client. Each reset is in a new session."""

import contextlib
import json
import sys

from openenv import GenericEnvClient

with contextlib.ExitStack() as session:
    for line in sys.stdin:
        method, data = json.loads(line)
        try:
            if method == "reset":
                session.close()
                client = session.enter_context(GenericEnvClient(sys.argv[1], message_timeout_s=300).sync())
            result = client.reset(**data) if method == "reset" else client.step(data)
            answer = result.observation | {"reward": result.reward, "done": result.done}
        except RuntimeError as error:
            answer = {"refused": str(error)}
        print(json.dumps(answer), flush=True)
