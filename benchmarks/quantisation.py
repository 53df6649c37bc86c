"""What storing weights in fewer bits costs. Trains the default bundle again in float32, once."""

import torch
import treebanks

import ilps
from ilps.cli.progress import progress_bars
from ilps.home import usable_cores
from ilps.training import export, steps
from ilps.training.build import build
from ilps.training.recipe import read_recipe
from ilps.training.workshop import Workshop

# Training processes import this file, and so get these changes too.
export._halve = lambda graph: None
steps.ByteEmbedding = lambda weights: torch.nn.Embedding.from_pretrained(weights.detach())
Workshop.adopt = lambda workshop, bundle: None


def in_float32(root) -> ilps.Pipeline:
    recipe, out = read_recipe("default").model_copy(update={"tune": {}}), treebanks.scratch()
    with progress_bars() as report:
        options = {"cache": out / "float32-steps", "workers": usable_cores(), "progress": report}
        build(recipe, root, out / "float32", **options)
    return ilps.load(out / "float32")


def macro_uas(pipeline, golds: dict, method: str, *hidden: str) -> float:
    scores = [
        treebanks.uas(pipeline.parse(treebanks.without(gold, *hidden), method=method), gold)
        for gold in golds.values()
    ]
    return sum(scores) / len(scores)


def main() -> None:
    root = treebanks.arguments(__doc__).parse_args().treebanks
    pipelines, rows = [in_float32(root), ilps.load()], []
    cases = {
        "`auto`": ["auto"],
        "`fast`": ["fast"],
        "`ens-sbps-ilps`": ["ens-sbps-ilps"],
        "`auto`, from untagged words": ["auto", "tags", "feats"],
    }
    for role in ("tune", "test"):
        golds = treebanks.load(root, role)
        for name, case in cases.items():
            full, shipped = (macro_uas(pipeline, golds, *case) for pipeline in pipelines)
            rows.append([name, role, f"{full:.2f}", f"{shipped:.2f}", f"{full - shipped:.3f}"])
    treebanks.print_table(["", "set", "float32", "shipped", "cost"], rows)


if __name__ == "__main__":
    main()
