"""Learning problems on an ontology: reading both, cross-validating, and writing verdicts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError
from insult.tables.graph import OWL, RDF, RDFS, Kind, Term, as_turtle, read_graph
from insult.tools.rules.concepts import Concept, World
from insult.tools.rules.search import Search

PREFIXES = {
    "lpclass": "https://lpbenchgen.org/class/",
    "lpprop": "https://lpbenchgen.org/property/",
    "lpres": "https://lpbenchgen.org/resource/",
    "rdfs": RDFS,
}
TYPE = f"{RDF}type"
PROBLEM = Term(f"{PREFIXES['lpclass']}LearningProblem")
INCLUDES, EXCLUDES = (f"{PREFIXES['lpprop']}{verb}Resource" for verb in ("includes", "excludes"))

Pairs = Iterable[tuple[Term, Term]]


class Ontology(NamedTuple):
    world: World
    individuals: dict[Term, int]


class Problem(NamedTuple):
    resource: Term
    examples: Array  # individuals
    positive: Array  # bool[examples]


def read_ontology(path: Path) -> Ontology:
    """Individuals, with what follows from named subclasses, subproperties, domains and ranges."""
    pairs = defaultdict(list, read_graph(path).pairs())
    numbers: dict[Term, int] = {}
    members: dict[Term, set[int]] = defaultdict(set)
    roles: dict[Term, set[tuple[int, int]]] = defaultdict(set)
    for individual, named in pairs[TYPE]:
        if not _is_built_in(named.value) or named.name in ("Thing", "NamedIndividual"):
            members[named].add(numbers.setdefault(individual, len(numbers)))
    for role in [predicate for predicate in pairs if not _is_built_in(predicate)]:
        for subject, target in pairs[role]:
            source = numbers.setdefault(subject, len(numbers))
            if target.kind != Kind.LITERAL:
                roles[Term(role)].add((source, numbers.setdefault(target, len(numbers))))

    _pass_up(roles, pairs[f"{RDFS}subPropertyOf"])
    for end, axiom in enumerate(("domain", "range")):
        for link, named in pairs[RDFS + axiom]:
            members[named].update(pair[end] for pair in roles.get(link, ()))
    equal = pairs[f"{OWL}equivalentClass"]
    _pass_up(members, [*pairs[f"{RDFS}subClassOf"], *equal, *[(b, a) for a, b in equal]])

    def listed(sets: dict[Term, set]) -> list[tuple[str, Array]]:
        return [
            (term.name, np.array(list(items)))
            for term, items in sorted(sets.items())
            if items and term.kind == Kind.RESOURCE and not _is_built_in(term.value)
        ]

    return Ontology(World(len(numbers), listed(members), listed(roles)), numbers)


def _is_built_in(iri: str) -> bool:
    return iri.startswith((RDF, RDFS, OWL))


def _pass_up(sets: dict[Term, set], inclusions: Pairs) -> None:
    """Add each set to all of its ancestors. The hierarchy may have cycles."""
    parents = defaultdict(list)
    for child, parent in inclusions:
        parents[child].append(parent)
    grown = list(sets)
    while grown:
        child = grown.pop()
        for parent in parents[child]:
            if not sets[child] <= sets[parent]:
                sets[parent] |= sets[child]
                grown.append(parent)


def read_problems(path: Path, ontology: Ontology) -> list[Problem]:
    pairs = read_graph(path).pairs()
    verdicts: dict[Term, dict[int, bool]] = {
        resource: {} for resource, named in pairs.get(TYPE, ()) if named == PROBLEM
    }
    if not verdicts or any(resource.kind != Kind.RESOURCE for resource in verdicts):
        raise InsultError(f"{path} must hold problems, each an IRI of type <{PROBLEM.value}>.")
    for predicate, positive in ((INCLUDES, True), (EXCLUDES, False)):
        for resource, example in pairs.get(predicate, ()):
            where = f"In {path}, the example <{example.value}> of {resource.name}"
            if resource not in verdicts:
                raise InsultError(f"{where} has no problem. Add the type <{PROBLEM.value}>.")
            if example.kind != Kind.RESOURCE or example not in ontology.individuals:
                raise InsultError(f"{where} is not in the ontology. Do their prefixes agree?")
            if verdicts[resource].setdefault(ontology.individuals[example], positive) != positive:
                raise InsultError(f"{where} is both included and excluded. Remove one.")
    for resource, judged in verdicts.items():
        if len(set(judged.values())) < 2:
            raise InsultError(
                f"In {path}, {resource.name} needs both <{INCLUDES}> and <{EXCLUDES}>."
            )
    return [
        Problem(resource, np.array(list(judged)), np.array(list(judged.values())))
        for resource, judged in verdicts.items()
    ]


def held_out_verdicts(search: Search, world: World, problem: Problem, folds: int) -> Array:
    """bool[examples]: each one's verdict by a concept that was learnt without its fold."""
    _, examples, positive = problem
    if folds < 2 or positive.sum() < 2:
        raise InsultError(
            f"Cross-validating {problem.resource.name} needs at least 2 folds and 2 positives."
        )
    # Deal the shuffled negatives and then the positives round the folds.
    order = np.lexsort((np.random.default_rng(0).random(len(examples)), positive))
    verdicts = np.zeros(len(examples), bool)
    for fold in range(min(folds, len(examples))):
        held = order[fold::folds]
        concept = search.learn(world, np.delete(examples, held), np.delete(positive, held))
        verdicts[held] = world.holds(concept, examples[held])
    return verdicts


def problem_triples(
    resource: str, verdicts: Iterable[tuple[Term, bool]]
) -> Iterator[tuple[str, str, Term]]:
    yield resource, TYPE, PROBLEM
    for individual, included in sorted(verdicts, key=lambda verdict: not verdict[1]):
        yield resource, INCLUDES if included else EXCLUDES, individual


def verdicts_as_turtle(ontology: Ontology, solved: Sequence[tuple[Problem, Concept]]) -> bytes:
    """Each problem's concept, and its verdict on every named individual that was not an example."""
    world, terms = ontology.world, list(ontology.individuals)
    named = np.flatnonzero([term.kind == Kind.RESOURCE for term in terms])

    def triples() -> Iterator[tuple[str, str, Term]]:
        for (resource, examples, _), concept in solved:
            others = np.setdiff1d(named, examples)
            verdicts = zip([terms[i] for i in others], world.holds(concept, others), strict=True)
            yield from problem_triples(resource.value, verdicts)
            yield resource.value, f"{RDFS}comment", Term(world.write(concept), Kind.LITERAL)

    return as_turtle(triples(), PREFIXES)
