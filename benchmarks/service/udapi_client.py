"""What Udapi's UDPipe client loses by sending single sentences without their tags."""

import logging
from argparse import ArgumentParser, Namespace
from statistics import mean

import udapi
from udapi.tool.udpipeonline import UDPipeOnline

import ilps
from benchmarks.shared import treebanks
from benchmarks.shared.scores import agreement
from benchmarks.shared.tables import print_table
from tests.support.server import serving


def uas(gold: list, parse) -> float:
    document = udapi.Document()
    document.from_conllu_string(treebanks.as_conllu(treebanks.without(gold, "heads", "deprels")))
    parse(document)
    heads = [[node.parent.ord for node in root.descendants] for root in document.trees]
    return agreement(heads, [sentence.heads for sentence in gold])


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--sentences", type=int, default=100, help="from each treebank")


def main(options: Namespace) -> None:
    logging.disable(logging.WARNING)  # Udapi warns of every blank head
    pipeline = ilps.load()
    # The client splits a word at its spaces.
    golds = [
        [sentence for sentence in gold if " " not in "".join(sentence.forms)][: options.sentences]
        for gold in treebanks.load(options.treebanks, "tune").values()
    ]
    with serving() as server:
        client = UDPipeOnline("auto", server=f"{server.url}/udpipe")
        ways = {
            "the UDPipe client": lambda doc: [*map(client.tag_parse_tree, doc.trees)],
            "to_udapi": lambda doc: pipeline.parse(doc).to_udapi(doc),
        }
        rows = [[name, mean(uas(gold, way) for gold in golds)] for name, way in ways.items()]
    print_table(["through", "UAS"], rows)
