"""What storing weights in fewer bits costs. Trains the default bundle again in float32, once."""

import sys

import onnx
import torch
import treebanks

import ilps
from ilps.cli.common import progress_bars
from ilps.features.network import Network
from ilps.models.ilps import _regressor
from ilps.system import usable_cores
from ilps.training import export, steps
from ilps.training.build import build
from ilps.training.recipe import read_recipe
from ilps.training.runner import StepRunner

halve = export._halve
# Training processes import this file, and so get these changes too.
export._halve = lambda graph: None
steps.ByteEmbedding = lambda weights: torch.nn.Embedding.from_pretrained(weights.detach())
StepRunner.adopt = lambda runner, bundle: None


def in_float32(root) -> ilps.Pipeline:
    recipe, out = read_recipe("default").model_copy(update={"tune": {}}), treebanks.scratch()
    with progress_bars() as report:
        options = {"cache": out / "float32-steps", "workers": usable_cores(), "progress": report}
        build(recipe, root, out / "float32", **options)
    return ilps.load(out / "float32")


def quantised(full: ilps.Pipeline) -> ilps.Pipeline:
    """The shipped bundle, whose parsers must be those of `full`, rounded."""

    def halved(name: str) -> bytes:
        model = onnx.load_from_string(full.bundle.read(name))
        halve(model.graph)
        return model.SerializeToString()

    shipped = ilps.load()
    parsers = [f"parsers/{name}" for name in shipped.pool.ids]
    for name in ["generalist", "fast", *parsers]:
        if halved(f"{name}.onnx") != shipped.bundle.read(f"{name}.onnx"):
            print(f"{name} trained differently here, which adds noise.", file=sys.stderr)
    # The regressor learns from the parsers' trees, so the two builds train different ones.
    shipped.bundle._loaded[_regressor, ()] = Network(halved("regressor.onnx"))
    return shipped


def macro_uas(pipeline, golds: dict, method: str, *hidden: str) -> float:
    scores = [
        treebanks.uas(pipeline.parse(treebanks.without(gold, *hidden), method=method), gold)
        for gold in golds.values()
    ]
    return sum(scores) / len(scores)


def main() -> None:
    root = treebanks.arguments(__doc__).parse_args().treebanks
    full = in_float32(root)
    pipelines, rows = [full, quantised(full)], []
    cases = {
        "`auto`": ["auto"],
        "`fast`": ["fast"],
        "`ens-sbps-ilps`": ["ens-sbps-ilps"],
        "`auto`, from untagged words": ["auto", "tags", "feats"],
    }
    for role in ("tune", "test"):
        golds = treebanks.load(root, role)
        for name, case in cases.items():
            before, after = (macro_uas(pipeline, golds, *case) for pipeline in pipelines)
            rows.append([name, role, f"{before:.2f}", f"{after:.2f}", f"{before - after:.3f}"])
    treebanks.print_table(["", "set", "float32", "quantised", "cost"], rows)


if __name__ == "__main__":
    main()
