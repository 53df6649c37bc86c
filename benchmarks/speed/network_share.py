"""The share of one `ilps parse` run that is spent outside the networks. Takes its arguments."""

import atexit
import sys
import time

from ilps.cli import main
from ilps.features.network import Network

inside = 0.0
run = Network.__call__


def timed(network, **inputs):
    global inside
    start = time.process_time()
    outputs = run(network, **inputs)
    inside += time.process_time() - start
    return outputs


def report() -> None:
    print(f"outside the networks: {1 - inside / time.process_time():.0%}", file=sys.stderr)


if __name__ == "__main__":
    Network.__call__ = timed
    atexit.register(report)
    sys.argv[1:] = ["parse", "--threads", "1", *sys.argv[1:]]
    main()
