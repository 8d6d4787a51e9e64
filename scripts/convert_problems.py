"""Convert DL-Learner's family and carcinogenesis files into what `insult rules` reads.

    python scripts/convert_problems.py DATA OUT

writes family.owl, family-problems.ttl, carcinogenesis.ttl and carcinogenesis-problems.ttl in OUT.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from insult.core.files import replacing
from insult.tables.graph import RDFS, Term, as_turtle
from insult.tools.rules.ontology import PREFIXES, TYPE, problem_triples

FAMILY = "http://www.benchmark.org/family#"
CHEMISTRY = "http://dl-learner.org/carcinogenesis#"

Triples = Iterator[tuple[str, str, Term]]


def family_problems(folder: Path) -> Triples:
    for path in sorted(folder.glob("*.conf")):
        lists = re.findall(
            r"lp\.(positive|negative)Examples\s*=\s*\{(.*?)\}", path.read_text(), re.S
        )
        verdicts = [
            (Term(FAMILY + person), sign == "positive")
            for sign, people in lists
            for person in re.findall(r'"ex:(\w+)"', people)
        ]
        yield from problem_triples(PREFIXES["lpres"] + path.stem, verdicts)


def carcinogenesis_problem(folder: Path) -> Triples:
    verdicts = [
        (Term(iri), sign == "pos")
        for sign in ("pos", "neg")
        for iri in (folder / f"{sign}.txt").read_text().split()
    ]
    return problem_triples(PREFIXES["lpres"] + "Carcinogen", verdicts)


def prolog_facts(path: Path) -> list[list[str]]:
    """Each fact as its name and then its arguments, with lists flattened."""
    facts = re.findall(r"^\w+\(.*\)\.", path.read_text(encoding="latin-1"), re.M)
    return [re.findall(r"[^(),\[\]\s]+", fact[:-1]) for fact in facts]


def molecules(folder: Path) -> Iterator[tuple[str, str, str]]:
    """EL has no data values, so test results become classes and charges are left out."""

    def part(compound: str, role: str, name: str, *classes: str) -> Iterator[tuple[str, str, str]]:
        yield from [(compound, "a", "Compound"), (compound, role, name), (name, "a", classes[0])]
        for narrow, wide in zip(classes, classes[1:], strict=False):
            yield narrow, "subClassOf", wide

    for _, compound, atom, element, kind, _ in prolog_facts(folder / "atoms.pl"):
        element = element.title()
        yield from part(compound, "hasAtom", atom, f"{element}-{kind}", element, "Atom")
    for number, (_, compound, *atoms, kind) in enumerate(prolog_facts(folder / "bonds.pl")):
        yield from part(compound, "hasBond", f"bond{number}", f"Bond-{kind}", "Bond")
        yield from ((f"bond{number}", "inBond", atom) for atom in atoms)
    alerts = [fact[1:] for fact in prolog_facts(folder / "ind_pos.pl")]
    for number, (kind, compound, *_) in enumerate(prolog_facts(folder / "newgroups.pl") + alerts):
        yield from part(
            compound, "hasStructure", f"{kind}-{number}", kind.capitalize(), "Structure"
        )
    for _, compound in prolog_facts(folder / "ames.pl"):
        yield compound, "a", "Ames-positive"
    for _, compound, test, result in prolog_facts(folder / "gentoxprops.pl"):
        yield compound, "a", f"{test.capitalize()}-{'positive' if result == 'p' else 'negative'}"


def carcinogenesis_ontology(folder: Path) -> Triples:
    standard = {"a": TYPE, "subClassOf": f"{RDFS}subClassOf"}
    for subject, predicate, target in dict.fromkeys(molecules(folder)):
        predicate = standard.get(predicate, CHEMISTRY + predicate)
        yield CHEMISTRY + subject, predicate, Term(CHEMISTRY + target)


def convert(data: Path, out: Path) -> None:
    prefixes = {**PREFIXES, "family": FAMILY, "chemistry": CHEMISTRY}
    graphs = {
        "family-problems.ttl": family_problems(data / "family"),
        "carcinogenesis.ttl": carcinogenesis_ontology(data / "carcinogenesis/facts"),
        "carcinogenesis-problems.ttl": carcinogenesis_problem(data / "carcinogenesis/smlbench_lp1"),
    }
    files = {"family.owl": (data / "family/family-benchmark.owl").read_bytes()}
    files |= {name: as_turtle(triples, prefixes) for name, triples in graphs.items()}
    out.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        with replacing(out / name) as partial:
            partial.write_bytes(content)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("out", type=Path, help="the folder to write to")
    convert(**vars(parser.parse_args()))
