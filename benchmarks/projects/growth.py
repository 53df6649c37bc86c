"""What adding, importing and respelling cost at four times the size.

A ratio near 4 is linear, and one near 16 is quadratic. Times are of the processor.
"""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from itertools import count

import ilps
from benchmarks.shared.tables import print_table
from ilps.projects.editing.actions import WordEdit
from tests.projects.workbench import Workbench

FACTOR = 4
MOST_RATIO = 8
Step = Callable[[], object]


def sentence(label: str, forms: list[str]) -> str:
    rows = (f"{at}\t{form}\t_\tNOUN\t_\t_\t_\t_\t_\t_\n" for at, form in enumerate(forms, 1))
    return f"# sent_id = {label}\n{''.join(rows)}\n"


def text(size: int, repeated: bool = False) -> str:
    return "".join(
        sentence("1" if repeated else str(n), [f"w{n}", "is", "here"]) for n in range(size)
    )


def add_with_one_label(make: Callable[[str], Workbench], size: int) -> Step:
    return partial(make(sentence("first", ["one"])).add, text(size, repeated=True))


def import_with_one_label(make: Callable[[str], Workbench], size: int) -> Step:
    source = text(size, repeated=True)
    return partial(make(source).take, source)


def import_respelled(make: Callable[[str], Workbench], size: int) -> Step:
    project = make(text(size))
    return partial(project.take, project.export().replace("\there\t", "\tthere\t"))


def save_respelled(make: Callable[[str], Workbench], size: int) -> Step:
    project = make(sentence("long", [f"w{n}" for n in range(size)]))
    return partial(project.save, 1, [WordEdit(f"v{n}", {}) for n in range(size)])


CASES = {
    "add sentences that share one sent_id": add_with_one_label,
    "import them again": import_with_one_label,
    "import an export with a word respelled in each sentence": import_respelled,
    "respell each word of one sentence": save_respelled,
}


def seconds(step: Step) -> float:
    start = time.process_time()
    step()
    return time.process_time() - start


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--size", type=int, default=500, help="Sentences, or words of the one.")


def main(options: Namespace) -> None:
    pipeline, numbers = ilps.Pipeline(), count()

    def make(source: str) -> Workbench:
        return Workbench.made(pipeline, f"project{next(numbers)}", source)

    sizes, times = (options.size, FACTOR * options.size), {}
    for name, case in CASES.items():
        case(make, sizes[-1])()  # so that loading is not timed
        times[name] = [seconds(case(make, size)) for size in sizes]
    rows = [[name, *(f"{x:.2f}" for x in (a, b, b / a))] for name, (a, b) in times.items()]
    print_table(["", *(f"{size:,}, s" for size in sizes), "ratio"], rows)
    if any(large > MOST_RATIO * small for small, large in times.values()):
        sys.exit(f"{FACTOR} times the size takes more than {MOST_RATIO} times as long.")
