"""A term means the same on one line and on several."""

import ast

from hypothesis import given
from hypothesis import strategies as st

from cardlang.compiler.lower import terms
from cardlang.compiler.python.definitions import docstring
from cardlang.compiler.python.expressions import flat
from cardlang.compiler.python.wrapping import WIDTH, text_lines, wrapped

leaves = st.one_of(st.integers(-9, 9).map(terms.of), st.sampled_from(["a", "a_long_name" * 3]).map(terms.Name))
signs = st.sampled_from(["+", "-", "*", "//", "<", "==", "in"])


def grown(inner):
    return st.one_of(
        st.builds(terms.binary, inner, signs, inner),
        st.builds(terms.all_of, inner, inner),
        st.builds(terms.any_of, inner, inner),
        st.builds(terms.either, inner, inner, inner),
        st.builds(lambda sign, one: terms.Unary(sign, (one,)), st.sampled_from(["-", "not "]), inner),
        st.builds(lambda one, other: terms.g.call(one, named=other), inner, inner),
        st.builds(lambda one, other: terms.of({terms.g.item[one]: (other,)}), inner, inner),
        st.builds(lambda one, other: terms.each(one, (terms.CARD, other), where=one), inner, inner),
        st.builds(lambda one: terms.function(terms.CARD, gives=one), inner),
    )


def in_full_brackets(term):
    if not term.parts:
        return terms.Name(f"({flat(term)})") if isinstance(term, terms.Literal) else term
    bracketed = type(term)(term.detail, tuple(map(in_full_brackets, term.parts)))
    is_a_clause = isinstance(term, terms.Named | terms.Pair | terms.For | terms.Where)
    return bracketed if is_a_clause else terms.Name(f"({flat(bracketed)})")


@given(st.recursive(leaves, grown, max_leaves=25))
def test_no_bracket_that_matters_is_left_out(term):
    meant = ast.dump(ast.parse(f"x = {flat(in_full_brackets(term))}"))
    assert ast.dump(ast.parse(f"x = {flat(term)}")) == meant
    assert ast.dump(ast.parse("\n".join(wrapped("", "x = ", term)))) == meant


@given(st.text(st.sampled_from("ab \"'\\\n\té\u2028\U0001f600-"), max_size=400))
def test_a_text_stays_the_same_text(text):
    lines = text_lines("    ", text)
    assert ast.literal_eval("(\n" + "\n".join(lines) + ")") == text and max(map(len, lines)) <= WIDTH
    assert ast.literal_eval("\n".join(docstring("", text))).split() == text.split()
