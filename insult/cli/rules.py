"""Learn a few readable rules, from labelled comments or from an ontology's examples."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from insult.cli.data_options import add_data_arguments, load_dataset
from insult.core.errors import InsultError
from insult.core.files import check_outputs, replacing
from insult.core.options import check_range
from insult.tables.terminal import printable

EXAMPLE = "insult rules --data judged.csv --text comment --label removed"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_arguments(parser)
    add = parser.add_argument
    add("--rules", type=int, default=5, metavar="N", help="the most for a label (default: 5)")
    add("--examples", type=int, default=2, metavar="N", help="right and wrong (default: 2 of each)")
    add("--steps", type=int, default=6, metavar="N", help="refinements in a row (default: 6)")
    add("--beam", type=int, default=10, metavar="N", help="rules kept at each step (default: 10)")
    add = parser.add_argument_group("on an ontology instead of comments").add_argument
    add("--ontology", type=Path, metavar="FILE", help="Turtle, N-Triples or RDF/XML")
    add("--problems", type=Path, metavar="FILE", help="positive and negative individuals")
    add("--folds", type=int, metavar="N", help="also cross-validate, with N folds")
    add("-o", "--out", type=Path, metavar="FILE", help="write verdicts on the others, as Turtle")


def run(args: argparse.Namespace) -> None:
    on_ontology = args.ontology or args.problems or args.out or args.folds is not None
    if on_ontology and (args.data or not (args.ontology and args.problems)):
        raise InsultError(
            "Give either --data, or both --ontology and --problems. --folds and -o are for those."
        )
    for line in (_ontology_lines if on_ontology else _comment_lines)(args):
        print(printable(line), flush=True)


def _comment_lines(args: argparse.Namespace) -> Iterator[str]:
    import numpy as np

    from insult.stack.config import FoldSettings
    from insult.stack.folds import fingerprints, latest_fold, make_folds
    from insult.text.annotator import Annotator, TextSettings
    from insult.tools.rules.comments import learn_rules
    from insult.tools.rules.report import comment_report
    from insult.tools.rules.search import Search

    check_range("--rules", args.rules, 1, 100)
    check_range("--examples", args.examples, 0)
    search = Search(args.steps, args.beam)
    settings = TextSettings(args.language) if args.language else TextSettings()
    dataset = load_dataset(args)
    for name, values in zip(dataset.target_names, dataset.values, strict=True):
        if min((values > 0.5).sum(), (values <= 0.5).sum()) < 8:
            raise InsultError(f"Rules for {name!r} need 8 positive and 8 negative rows. Add some.")
    _, corpus = Annotator.fit(settings, dataset.texts, syntax=settings.language == "english")
    if dataset.times is None:
        fold = make_folds(dataset, fingerprints(corpus), FoldSettings(), seed=0)[0]
    else:
        fold = latest_fold(dataset, fingerprints(corpus))
    for name, values in zip(dataset.target_names, dataset.values, strict=True):
        known, positive = ~np.isnan(values), values > 0.5
        training, held = np.flatnonzero(fold.training & known), fold.held_out[known[fold.held_out]]
        yield f"{name}: learnt from {len(training):,} comments, measured on {len(held):,} others"
        yield ""
        rules = learn_rules(corpus, training, positive[training], search, args.rules)
        yield from comment_report(rules, corpus, held, positive[held], args.examples)
        yield ""


def _ontology_lines(args: argparse.Namespace) -> Iterator[str]:
    import numpy as np

    from insult.tools.rules import ontology as owl
    from insult.tools.rules.report import figures
    from insult.tools.rules.search import Search

    search = Search(args.steps, args.beam)
    check_outputs([args.out], [args.ontology, args.problems])
    ontology = owl.read_ontology(args.ontology)
    world, solved = ontology.world, []
    for problem in owl.read_problems(args.problems, ontology):
        resource, examples, positive = problem
        concept = search.learn(world, examples, positive)
        solved.append((problem, concept))
        verdicts = {"on its examples": world.holds(concept, examples)}
        if args.folds is not None:
            verdicts["held out"] = owl.held_out_verdicts(search, world, problem, args.folds)
            verdicts["accepting all"] = np.ones_like(positive)
        yield f"{resource.name}: {world.write(concept)}"
        yield from (f"   {name + ':':16} {figures(positive, v)}" for name, v in verdicts.items())
    if args.out:
        with replacing(args.out) as partial:
            partial.write_bytes(owl.verdicts_as_turtle(ontology, solved))
