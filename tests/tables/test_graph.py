import pytest

from insult.core.errors import InsultError
from insult.tables.graph import RDF, Kind, Term, as_turtle, read_graph

pytest.importorskip("pyoxigraph")


def test_what_is_written_is_read_back_and_text_stays_text(tmp_path):
    awkward = Term('" . <urn:a> <urn:b> "\n∃', Kind.LITERAL)
    triples = [("urn:x#s", "urn:x#p", awkward), ("urn:x#s", "urn:x#p", Term("urn:x#o"))]
    (tmp_path / "g.ttl").write_bytes(as_turtle(triples, {"x": "urn:x#"}))
    assert read_graph(tmp_path / "g.ttl").pairs() == {
        "urn:x#p": [(Term("urn:x#s"), awkward), (Term("urn:x#s"), Term("urn:x#o"))]
    }


def test_blank_nodes_are_named_alike_on_every_reading(tmp_path):
    (tmp_path / "g.ttl").write_text("<urn:s> <urn:p> [ <urn:q> 1 ], [ <urn:q> 2 ] .")
    first, second = read_graph(tmp_path / "g.ttl"), read_graph(tmp_path / "g.ttl")
    assert first.terms == second.terms
    assert len({term for term in first.terms if term.kind == Kind.BLANK}) == 2


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("g.ttl", b"<urn:s> <urn:p> .", "not valid Turtle.*line 1"),
        ("g.ttl", b'<urn:s> <urn:p> "\xff" .', "not valid Turtle"),
        ("g.owl", b"<a><b></a>", "not valid RDF/XML"),
        ("g.csv", b"a,b", r"\.ttl"),
        ("g.nt", None, "does not exist"),
    ],
)
def test_bad_files_are_explained(tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InsultError, match=message):
        read_graph(tmp_path / name)


def test_relative_iris_and_a_byte_order_mark_are_accepted(tmp_path):
    (tmp_path / "g.ttl").write_text("<a> <urn:p> <#b> .", encoding="utf-8-sig")
    pairs = read_graph(tmp_path / "g.ttl").pairs()
    assert pairs == {"urn:p": [(Term("file:///a"), Term("file:///#b"))]}


def test_xml_entities_expand_but_only_so_far(tmp_path):
    nested = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(7))
    document = f"""<!DOCTYPE r:RDF [<!ENTITY e0 "urn:x#">{nested}]>
        <r:RDF xmlns:r="{RDF}" xmlns="&e0;" xml:base="http://example.org/o">
        <r:Description r:about="#s"><p r:resource="&e0;o"/></r:Description></r:RDF>"""
    (tmp_path / "g.owl").write_text(document)
    pairs = read_graph(tmp_path / "g.owl").pairs()
    assert pairs == {"urn:x#p": [(Term("http://example.org/o#s"), Term("urn:x#o"))]}
    (tmp_path / "g.owl").write_text(document.replace("&e0;o", "&e7;"))
    with pytest.raises(InsultError, match="amplification"):
        read_graph(tmp_path / "g.owl")
