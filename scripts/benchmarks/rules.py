"""The concept learner on the family and carcinogenesis problems."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from convert_problems import convert

from benchmarks.common import DATA, print_table, seconds
from insult.tools.rules.ontology import held_out_verdicts, read_ontology, read_problems
from insult.tools.rules.report import f1_score
from insult.tools.rules.search import Search


def measure(ontology_file: Path, problems_file: Path) -> None:
    ontology, search, rows = read_ontology(ontology_file), Search(), []
    for problem in read_problems(problems_file, ontology):
        resource, examples, positive = problem
        learn = partial(search.learn, ontology.world, examples, positive)
        elapsed, concept = seconds(learn), learn()
        verdicts = [
            ontology.world.holds(concept, examples),
            held_out_verdicts(search, ontology.world, problem, 10),
            np.ones_like(positive),
        ]
        scores = [f"{f1_score(positive, each):.3f}" for each in verdicts]
        rows.append([resource.name, ontology.world.write(concept), *scores, f"{elapsed:.3f}"])
    print_table(["Problem", "Concept", "F1", "Ten-fold F1", "Accepting all", "Seconds"], rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        convert(DATA, folder)
        measure(folder / "family.owl", folder / "family-problems.ttl")
        measure(folder / "carcinogenesis.ttl", folder / "carcinogenesis-problems.ttl")


if __name__ == "__main__":
    main()
