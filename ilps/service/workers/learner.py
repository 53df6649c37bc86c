"""The process in which projects learn. It is given STAGE BUNDLE, and a project's name a line.

It answers each name with a line of JSON: null, or what went wrong.
"""

import json
import os
import sys
import traceback

from ilps.compiled import always_compile
from ilps.errors import IlpsError
from ilps.library.pipeline import load
from ilps.projects.learning import retraining
from ilps.service.http.problems import member
from ilps.service.workers.supervisor import become_child
from ilps.system import collect_garbage_rarely


def main(stage: str, bundle: str) -> None:
    """Every step of learning may be cut off."""
    answers = become_child(niceness=5 if stage == "tuning" else 3)
    pipeline = load(bundle, threads=1)
    always_compile()
    collect_garbage_rarely()
    for line in sys.stdin.buffer:
        fault = None
        try:
            (retraining.tune if stage == "tuning" else retraining.learn)(pipeline, json.loads(line))
        except IlpsError as error:
            fault = error.explain(member)
        except Exception as error:
            traceback.print_tb(error.__traceback__)  # its message may quote the text
            fault = f"The service's log has the {type(error).__name__}."
        os.write(answers, f"{json.dumps(fault)}\n".encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
