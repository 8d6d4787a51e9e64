"""RDF files in and out."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from insult.core.arrays import Array
from insult.core.errors import InsultError, import_extra

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"

# For relative IRIs. With the file's own address, results would depend on where it lies.
BASE = "file:///"
FORMATS = {".ttl": "TURTLE", ".nt": "N_TRIPLES", ".owl": "RDF_XML", ".rdf": "RDF_XML"}


class Kind(IntEnum):
    RESOURCE = 0
    BLANK = 1
    LITERAL = 2


class Term(NamedTuple):
    value: str
    kind: Kind = Kind.RESOURCE

    @property
    def name(self) -> str:
        """For display: the last part of an IRI."""
        if self.kind != Kind.RESOURCE:
            return self.value
        return re.split("[#/]", self.value)[-1] or self.value


class Graph(NamedTuple):
    terms: list[Term]
    triples: Array  # int64[triples, 3]: subject, predicate and object, as places in `terms`

    def pairs(self) -> dict[str, list[tuple[Term, Term]]]:
        """The subjects and objects of each predicate."""
        pairs: dict[str, list[tuple[Term, Term]]] = {}
        terms = self.terms
        for subject, predicate, target in self.triples.tolist():
            pairs.setdefault(terms[predicate].value, []).append((terms[subject], terms[target]))
        return pairs


def read_graph(path: Path) -> Graph:
    """Read one local file. Nothing that it refers to, such as an `owl:imports`, is fetched."""
    if path.suffix.lower() not in FORMATS:
        raise InsultError(f"{path} is not named like RDF. Give one of: {', '.join(FORMATS)}.")
    if not path.is_file():
        raise InsultError(f"The graph {path} does not exist. Check its path.")
    rdf = import_extra("pyoxigraph", "graph")
    syntax = getattr(rdf.RdfFormat, FORMATS[path.suffix.lower()])
    numbers: dict[object, int] = {}
    try:
        content = path.read_bytes().removeprefix(BOM_UTF8)
        if syntax == rdf.RdfFormat.RDF_XML:
            # Python's XML parser limits how far entities may expand, and pyoxigraph's doesn't.
            content = ElementTree.tostring(ElementTree.fromstring(content))
        triples = np.fromiter(
            (
                numbers.setdefault(node, len(numbers))
                for quad in rdf.parse(content, syntax, base_iri=BASE)
                for node in quad.triple
            ),
            np.int64,
        )
    except (SyntaxError, LookupError, ValueError, RecursionError) as error:
        raise InsultError(
            f"{path} is not valid {syntax.name}: {error}. Correct it, or its name's ending."
        ) from error

    def term(node: object) -> Term:
        if isinstance(node, rdf.NamedNode):
            return Term(node.value)
        if isinstance(node, rdf.Literal):
            return Term(node.value, Kind.LITERAL)
        return Term(f"_:{numbers[node]}", Kind.BLANK)

    return Graph([term(node) for node in numbers], triples.reshape(-1, 3))


def as_turtle(triples: Iterable[tuple[str, str, Term]], prefixes: Mapping[str, str]) -> bytes:
    """Serialise triples whose objects are resources or text."""
    rdf = import_extra("pyoxigraph", "graph")
    statements = (
        rdf.Triple(
            rdf.NamedNode(subject),
            rdf.NamedNode(predicate),
            (rdf.NamedNode if target.kind == Kind.RESOURCE else rdf.Literal)(target.value),
        )
        for subject, predicate, target in triples
    )
    return bytes(rdf.serialize(statements, format=rdf.RdfFormat.TURTLE, prefixes=dict(prefixes)))
