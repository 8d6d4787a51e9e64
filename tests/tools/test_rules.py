import numpy as np
import pytest

from insult.cli.main import main
from insult.core.errors import InsultError
from insult.tables.graph import Term, read_graph
from insult.text.annotator import Annotator, TextSettings
from insult.tools.rules.comments import learn_rules
from insult.tools.rules.concepts import TOP, Concept, World
from insult.tools.rules.ontology import (
    EXCLUDES,
    INCLUDES,
    PREFIXES,
    Problem,
    held_out_verdicts,
    read_ontology,
    read_problems,
    verdicts_as_turtle,
)
from insult.tools.rules.search import Search

HEADER = "@prefix : <urn:t#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .\n" + "".join(
    f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()
)
PETS = ":a :owns [ a :Dog ] . :b :owns [ a :Cat ] . :c :owns [ a :Dog ] . :d a owl:Thing ."
PROBLEM = ":p a lpclass:LearningProblem ; lpprop:includesResource :a ; lpprop:excludesResource :b"


@pytest.fixture
def turtle(tmp_path):
    pytest.importorskip("pyoxigraph")

    def write(name, text):
        (tmp_path / name).write_text(HEADER + text)
        return tmp_path / name

    return write


def random_world(random, size=30):
    classes = [(name, np.flatnonzero(random.random(size) < 0.5)) for name in "ABC"]
    roles = [(name, random.integers(size, size=(45, 2))) for name in "rs"]

    def belongs(individual, concept):
        return all(individual in classes[number][1] for number in concept.classes) and all(
            any(s == individual and belongs(o, filler) for s, o in roles[role][1])
            for role, filler in concept.links
        )

    return World(size, classes, roles), belongs


@pytest.mark.parametrize("seed", range(5))
def test_membership_and_refinements_match_the_definition(seed):
    random = np.random.default_rng(seed)
    world, belongs = random_world(random)
    concept, among = TOP, random.permutation(world.size)
    for _ in range(4):
        options = []
        for place, survivors in world.refinements(concept, among):
            for step, kept in enumerate(survivors.toarray().T):
                refined = concept.refined(place, world.step(step))
                assert kept.tolist() == [belongs(i, refined) for i in among]
                assert kept.tolist() == world.holds(refined, among).tolist()
                options += [(refined, among[kept])] * int(kept.sum())
        concept, among = options[random.integers(len(options))]


def test_the_search_passes_steps_that_change_nothing():
    # Two chains that differ only at their far ends.
    chains = np.array([(i, i + 1) for i in (0, 1, 2, 3, 5, 6, 7, 8)])
    world = World(10, [("End", np.array([4]))], [("next", chains)])
    concept = Search().learn(world, np.array([0, 5]), np.array([True, False]))
    assert world.write(concept) == "∃next.∃next.∃next.∃next.End"
    assert concept.length == 9


def test_a_world_with_nothing_to_say_gives_top():
    assert Search().learn(World(2, [], []), np.arange(2), np.array([True, False])) == TOP


def test_held_out_verdicts_do_not_see_their_own_labels():
    # Each individual has a class of its own, which only its own label could single out.
    world = World(12, [(str(i), np.array([i])) for i in range(12)], [])
    problem = Problem(Term("urn:p"), np.arange(12), np.arange(12) < 2)
    assert not held_out_verdicts(Search(), world, problem, 10).any()


def test_the_hierarchy_is_applied(turtle):
    axioms = """:Dog rdfs:subClassOf :Pet . :Pet owl:equivalentClass :Companion .
        :owns rdfs:subPropertyOf :has . :has rdfs:domain :Owner ."""
    world, individuals = read_ontology(turtle("o.ttl", PETS + axioms))
    people = np.array([individuals[Term(f"urn:t#{name}")] for name in "abcd"])
    companion, owner = (Concept((world.class_names.index(n),)) for n in ("Companion", "Owner"))
    has_companion = Concept(links=((world.role_names.index("has"), companion),))
    assert world.holds(has_companion, people).tolist() == [True, False, True, False]
    assert world.holds(owner, people).tolist() == [True, True, True, False]


def test_verdicts_cover_the_other_named_individuals(turtle, tmp_path):
    ontology = read_ontology(turtle("o.ttl", PETS))
    [problem] = read_problems(turtle("p.ttl", PROBLEM + " ."), ontology)
    concept = Search().learn(ontology.world, problem.examples, problem.positive)
    assert ontology.world.write(concept) == "∃owns.Dog"
    (tmp_path / "out.ttl").write_bytes(verdicts_as_turtle(ontology, [(problem, concept)]))
    pairs = read_graph(tmp_path / "out.ttl").pairs()
    assert pairs[INCLUDES] == [(Term("urn:t#p"), Term("urn:t#c"))]
    assert pairs[EXCLUDES] == [(Term("urn:t#p"), Term("urn:t#d"))]


@pytest.mark.parametrize(
    ("problems", "message"),
    [
        (PETS, "must hold problems"),
        (PROBLEM + ", :nobody .", "nobody> of p is not in the ontology"),
        (PROBLEM + ", :a .", "both included and excluded"),
        (PROBLEM + " . :q lpprop:includesResource :a .", "has no problem"),
        (PROBLEM + " . :q a lpclass:LearningProblem .", "q needs both"),
    ],
)
def test_bad_problems_are_explained(turtle, problems, message):
    with pytest.raises(InsultError, match=message):
        read_problems(turtle("p.ttl", problems), read_ontology(turtle("o.ttl", PETS)))


def test_every_family_problem_that_el_can_express_is_solved(data, tmp_path):
    pytest.importorskip("pyoxigraph")
    from convert_problems import convert

    convert(data, tmp_path)
    ontology = read_ontology(tmp_path / "family.owl")
    problems = read_problems(tmp_path / "family-problems.ttl", ontology)
    unsolved = {
        resource.name
        for resource, examples, positive in problems
        for concept in [Search().learn(ontology.world, examples, positive)]
        if (ontology.world.holds(concept, examples) != positive).any()
    }
    assert len(problems) == 18
    assert unsolved == {"Aunt", "Uncle", "Cousin"}
    molecules = read_ontology(tmp_path / "carcinogenesis.ttl")
    [problem] = read_problems(tmp_path / "carcinogenesis-problems.ttl", molecules)
    assert (len(problem.positive), problem.positive.sum()) == (298, 162)


def test_comment_rules_use_syntax_and_only_the_given_rows():
    # The same words on both sides, so only their arrangement tells.
    nouns = ["fool", "clown", "liar", "coward", "child", "joke", "menace", "disgrace"]
    texts = [f"Well. You are a {noun} and he is right." for noun in nouns]
    texts += [f"Well. He is a {noun} and you are right." for noun in nouns]
    texts += ["", "Zounds!", "Zounds!", "Zounds!"]
    _, corpus = Annotator.fit(TextSettings(), texts, syntax=True)
    rules = learn_rules(corpus, np.arange(17), np.arange(17) < 8, Search(), count=5)
    [concept] = rules.concepts
    assert rules.world.holds(concept, np.arange(20)).tolist() == [True] * 8 + [False] * 12
    assert rules.sentence(corpus, concept, 0) == "You are a fool and he is right."
    assert '"zounds"' not in rules.world.class_names

    you, noun = (Concept((rules.world.class_names.index(n),)) for n in ('"you"', "a noun"))
    subject = Concept(links=((rules.world.role_names.index("whose subject is"), you),))
    rule = Concept(links=((0, noun.refined((), subject)),))
    assert rules.describe(rule) == 'a noun whose subject is "you"'
    assert rules.world.holds(rule, np.array([0, 8])).tolist() == [True, False]


def test_the_command_on_an_ontology(turtle, tmp_path, capsys):
    inputs = ["--ontology", turtle("o.ttl", PETS), "--problems", turtle("p.ttl", PROBLEM + " .")]
    command = ["rules", *map(str, inputs), "-o"]
    assert main([*command, str(tmp_path / "out.ttl")]) == 0
    assert "p: ∃owns.Dog" in capsys.readouterr().out
    assert INCLUDES in read_graph(tmp_path / "out.ttl").pairs()
    assert main([*command, str(tmp_path / "p.ttl")]) == 2
    assert (tmp_path / "p.ttl").read_text() == HEADER + PROBLEM + " ."
    assert main(command[:3]) == 2


@pytest.mark.parametrize("language", ["english", "german"])
def test_the_command_on_comments_reports_held_out_figures(tmp_path, capsys, language):
    rows = [
        f"item {i} is {'junk' if i < 20 else 'fine'} \x1b[2J ok,{int(i < 20)}" for i in range(60)
    ]
    (tmp_path / "c.csv").write_text("\n".join(["text,spam", *rows]))
    assert main(["rules", "--data", str(tmp_path / "c.csv"), "--language", language]) == 0
    out = capsys.readouterr().out
    assert '1. "junk"\n   alone:  precision 1.00 (5 of 5), recall 1.00' in out
    assert "right:  item" in out and "\x1b" not in out
