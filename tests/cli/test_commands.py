import json
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.command import ILPS, run
from tests.support.toy import blanked, toy_treebank

TEXT = blanked(toy_treebank(5), 6, 7)


def test_parse_gives_the_librarys_trees(pipeline):
    done = run("parse", "--method", "ens-kl", "--top-k", 3, input=TEXT)
    assert done.stdout == pipeline.parse(TEXT, method="ens-kl", top_k=3).to_conllu()
    assert done.stderr == ""


def test_threads_give_the_trees_of_one(pipeline):
    text = toy_treebank(400) + toy_treebank(400, head_final=True)
    done = run("parse", "--threads", 3, "--confidence", input=text)
    assert done.stdout == pipeline.parse(text).to_conllu(confidence=True)


def test_confidence_on_request(pipeline):
    done, result = run("parse", "--confidence", "--highlight", input=TEXT), pipeline.parse(TEXT)
    assert done.stdout == result.to_conllu(confidence=True, highlight=True)
    assert f"Confidence={result[0].confidences[0]:.2f}\n" in done.stdout
    assert f"predicted UAS: {100 * result.predicted_uas:.1f}" in done.stderr


def test_output_onto_the_input_is_all_or_nothing(tmp_path, pipeline):
    path = tmp_path / "notes.conllu"
    path.write_text(TEXT + "1\tshort\n")
    assert "notes.conllu, line" in run("parse", path, "-o", path, status=1).stderr
    assert path.read_text() == TEXT + "1\tshort\n"
    path.write_text(TEXT)
    run("parse", path, "-o", path)
    assert path.read_text() == pipeline.parse(TEXT).to_conllu()
    assert list(tmp_path.iterdir()) == [path]


def test_rank_and_parsers(pipeline):
    assert (
        json.loads(run("rank", "-", "--json", input=TEXT).stdout) == pipeline.rank(TEXT).to_json()
    )
    best = pipeline.rank(TEXT, ranker="kl").ranking[0].parser
    assert run("rank", "--ranker", "kl", input=TEXT).stdout.split("\n")[1].startswith(best)
    assert "UD_English-EWT" in run("parsers").stdout


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["absent.conllu"], "absent.conllu"),
        (["--method", "best"], "Choose from: auto"),
        (["--bundle", "absent"], "manifest.json"),
        (["-o", "absent/out.conllu"], "absent"),
    ],
)
def test_errors(arguments, message):
    assert message in run("parse", *arguments, input=TEXT, status=1).stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk():
    with Path("/dev/full").open("w") as full:
        assert "No space left" in run("parse", input=TEXT, stdout=full, status=1).stderr


def test_a_closed_pipe_ends_quietly(tmp_path):
    (path := tmp_path / "long.conllu").write_text(toy_treebank(1000))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*ILPS, "parse", path, "--method", "fast"], **pipes) as process:
        assert process.stdout.readline() == b"# sent_id = 1\n"
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_file(tmp_path, number):
    with subprocess.Popen(
        [*ILPS, "parse", "-o", tmp_path / "out.conllu"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell starts background jobs with SIGINT ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not list(tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.2)
        process.send_signal(number)
        assert b"Traceback" not in process.stderr.read()
        assert process.wait() == 128 + number
    assert list(tmp_path.iterdir()) == []


def test_onnx_runtimes_telemetry_is_off(tmp_path):
    """Where it is on, it stores a device id in the user's home."""
    run("parse", input=TEXT, env={"HOME": str(tmp_path)})
    assert list(tmp_path.iterdir()) == []
