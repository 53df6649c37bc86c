"""The share of one `ilps parse` run that is spent outside the networks."""

import atexit
import sys
import time
from argparse import ArgumentParser, Namespace

from ilps import cli
from ilps.features.network import Network


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file")
    parser.add_argument("--method", default="auto")


def main(options: Namespace) -> None:
    run, inside = Network.__call__, []

    def timed(network, **inputs):
        start = time.process_time()
        outputs = run(network, **inputs)
        inside.append(time.process_time() - start)
        return outputs

    @atexit.register
    def report() -> None:
        print(f"outside the networks: {1 - sum(inside) / time.process_time():.0%}", file=sys.stderr)

    Network.__call__ = timed
    sys.argv[1:] = ["parse", options.file, "--method", options.method, "--threads", "1"]
    cli.main()
