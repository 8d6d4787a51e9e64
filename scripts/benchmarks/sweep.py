"""Every command and preset, through each interface, on small and large inputs, with peak memory."""

import argparse
import json
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import insult
from benchmarks.common import Rows, print_table, run_python, seconds, unseen_texts
from benchmarks.files import SMALL_PEER
from benchmarks.serving import fetch, megabytes, running
from benchmarks.speed import mixed_rows, train_command, write_rows
from insult.serve.limits import BATCH_TEXT_CHARACTERS
from insult.stack.model_file import READY_MODEL

HTTP_BATCH = 2000


def inputs(usual: int) -> dict[str, list[str]]:
    kinds = unseen_texts()
    prose = " ".join(kinds["Wikipedia"])
    return {
        "one comment": kinds["news comments"][:1],
        **{f"1,000 {kind}": kinds[kind][:1000] for kind in ("tweets", "Wikipedia", "German")},
        **{f"{count:,} mixed": mixed_rows(count).texts for count in (usual, 10 * usual)},
        "a 100 KB comment": [prose[:100_000]],
        "a 1 MB comment": [prose[:1_000_000]],
    }


def milliseconds(work: Callable[[], Any]) -> str:
    """The median of as many runs as fit in half a second."""
    times = [seconds(work)]
    while sum(times) < 0.5:
        times.append(seconds(work))
    median = 1000 * np.median(times)
    return f"{median:,.0f}" if median >= 10 else f"{median:.2f}"


def whole_process(arguments: list[Any]) -> str:
    return "{:.1f} s, {:,.0f} MB".format(*run_python(arguments))


def post(url: str, texts: list[str]) -> None:
    for first in range(0, len(texts), HTTP_BATCH):
        fetch(f"{url}/v1/score", json.dumps({"texts": texts[first : first + HTTP_BATCH]}).encode())


def scoring(models: dict[str, Path], cases: dict[str, list[str]], folder: Path) -> None:
    from profanity_check import predict_prob

    out = folder / "out.csv"
    files = [
        write_rows(folder / f"case-{number}.csv", Rows(texts, np.zeros(len(texts), int)))
        for number, texts in enumerate(cases.values())
    ]
    unlimited = f"import csv; csv.field_size_limit(1 << 30){SMALL_PEER}"
    peer = "alt-profanity-check"
    python = {peer: [milliseconds(partial(predict_prob, texts)) for texts in cases.values()]}
    command = {peer: [whole_process(["-c", unlimited, file, out]) for file in files]}
    http = {}
    for name, path in models.items():
        model = insult.load(path)
        model.score(cases["1,000 tweets"])
        python[name] = [milliseconds(partial(model.score, texts)) for texts in cases.values()]
        predict = ["-m", "insult", "predict", "--model", path, "-o", out]
        command[name] = [whole_process([*predict, file]) for file in files]
        with running("-m", "insult", "serve", f"--model={path}") as (url, process):
            times = [
                milliseconds(partial(post, url, texts))
                if max(map(len, texts)) <= BATCH_TEXT_CHARACTERS
                else "over the limit"
                for texts in cases.values()
            ]
            http[f"{name} (peak {float(megabytes(process, 'VmHWM')):,.0f} MB)"] = times
    for title, columns in (("Python, ms", python), ("`predict`", command), ("HTTP, ms", http)):
        print_table([title, *columns], list(zip(cases, *columns.values(), strict=True)))


def commands(count: int, presets: list[str], folder: Path) -> dict[str, str]:
    rows = mixed_rows(2 * count)
    data = write_rows(folder / "rows.csv", rows.take(np.arange(count)))
    other = write_rows(folder / "other.csv", rows.take(np.arange(count, 2 * count)))
    model, out = folder / "fast.insult", ["-o", folder / "out.csv"]
    others = {
        "predict --explain": ["predict", other, "--explain", "--model", model, *out],
        "explain": ["explain", rows.texts[0], "--model", model],
        "evaluate": ["evaluate", other, "--model", model],
        "report --data": ["report", model, "--data", data, "-o", folder / "report.html"],
        "tune": ["tune", "fast", "--data", data, "--try", "models.C=1,16", "-o", folder / "t.yaml"],
        "distill": ["distill", "fast", "--data", data, "--unlabelled", other, "--no-cache"]
        + ["-o", folder / "student.insult"],
        "rules": ["rules", "--data", data],
        "similar": ["similar", data, other, *out],
        "dedupe": ["dedupe", data, *out],
        "match": ["match", data, other, *out],
        "arpa": ["arpa", "--data", data, "-o", folder / f"arpa-{count}"],
    }
    lines = {f"train {name}": train_command(name, data) for name in presets}
    lines |= {name: ["-m", "insult", *arguments] for name, arguments in others.items()}
    return {name: whole_process(arguments) for name, arguments in lines.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=6600, help="the usual size")
    parser.add_argument("--presets", nargs="*", default=["full"], help="besides fast")
    parser.add_argument("--only", choices=["commands", "scoring"])
    args = parser.parse_args()
    presets = ["fast", *args.presets]
    with tempfile.TemporaryDirectory() as scratch:
        folders = {count: Path(scratch, str(count)) for count in (400, args.rows, 10 * args.rows)}
        for folder in folders.values():
            folder.mkdir()
        usual = folders[args.rows]
        if args.only == "scoring":
            for name in presets:
                run_python(
                    train_command(name, write_rows(usual / "rows.csv", mixed_rows(args.rows)))
                )
        else:
            # The first, small round only compiles the kernels.
            _, *timed = [commands(count, presets, folder) for count, folder in folders.items()]
            header = ["Command", *(f"{count:,} rows" for count in list(folders)[1:])]
            print_table(header, [[f"`{n}`", *(times[n] for times in timed)] for n in timed[0]])
        if args.only != "commands":
            models = {"ready": READY_MODEL} | {f"`{n}`": usual / f"{n}.insult" for n in presets}
            scoring(models, inputs(args.rows), usual)


if __name__ == "__main__":
    main()
