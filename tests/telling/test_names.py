"""A lemma is proved once, numbered, and cited from then on. A total gets a letter."""

import re
from functools import cache
from pathlib import Path

import pytest
from attrs import evolve

import deducer
from deducer.exact.proof import verify
from deducer.reasoning.lemmas import lemmas_among
from deducer.rules.sums.lemmas import DerivedSum
from deducer.rules.sums.linear import Equation

HARD_PUZZLES = Path(__file__).parents[1] / "traces" / "hard"


@cache
def solved():
    return deducer.solve(deducer.load(HARD_PUZZLES / "colors-war.toml"))


def test_each_is_numbered_in_order_and_cited_by_a_later_step():
    steps = solved().to_dict()["steps"]
    proofs = [(number, step) for number, step in enumerate(steps) if "lemma" in step]
    assert len(proofs) > 1
    assert [step["lemma"]["name"] for _, step in proofs] == [f"({n})" for n in range(1, len(proofs) + 1)]
    for number, step in proofs:
        name = step["lemma"]["name"]
        assert step["text"].endswith(f"{name}.") and not step["changes"]
        users = [place for place, other in enumerate(steps) if name in other["rules"]]
        assert users and min(users) > number


def test_a_step_that_cites_one_quotes_it_and_does_not_derive_it():
    steps = solved().steps
    proofs = {step.lemma: step for step in steps if step.lemma}
    citing = [inner for step in steps for inner in (step, *step.inner()) if not inner.cases and not inner.lemma]
    pairs = [(step, lemma) for step in citing for lemma in lemmas_among(step.rules) if lemma in proofs]
    assert pairs
    for step, lemma in pairs:
        assert f"By {proofs[lemma].names.of(lemma)}, " in step.text
        assert step.names.in_text(lemma.proof) not in step.text


def test_a_what_if_cites_a_lemma_that_was_proved_before_it():
    inner = [inner for step in solved().steps for inner in step.inner()]
    assert any(re.match(r"By \(\d+\), ", step.text) for step in inner)


def test_the_proof_check_passes_them():
    verified = verify(solved().puzzle.model, solved().steps)
    assert verified.proved and not verified.failures


def test_the_proof_check_fails_a_number_that_no_step_has_proved():
    failures = verify(solved().puzzle.model, [step for step in solved().steps if not step.lemma]).failures
    assert any("which no step has proved" in failure for failure in failures)


def test_the_proof_check_fails_a_false_lemma():
    class OutByOne(DerivedSum):
        @property
        def equation(self):
            terms, constant = super().equation
            return Equation(terms, constant + 1)

    step = next(step for step in solved().steps if step.lemma and len(step.lemma.parts) < 4)
    false = evolve(step, move=step.move._replace(proves=OutByOne(step.lemma.digits, step.lemma.parts)))
    [failure] = verify(solved().puzzle.model, [false]).failures
    assert "does not follow" in failure


@pytest.mark.parametrize("detail", ["key", "normal"])
def test_no_step_that_is_shown_cites_a_lemma_that_is_folded_away(detail):
    told = [paragraph.text for paragraph in solved().path.paragraphs(detail)]
    for place, text in enumerate(told):
        for name in re.findall(r"By (\(\d+\))", text):
            assert any(f" {name}." in earlier for earlier in told[: place + 1])


def test_a_total_is_given_its_letter_before_any_step_uses_it():
    texts = [inner.text for step in solved().steps for inner in (step, *step.inner())]
    letters = solved().steps[-1].names.letters
    assert letters
    for total, letter in letters.items():
        first, *later = [text for text in texts if re.search(rf"\b{letter}\b", text)]
        assert re.match(rf"Call .*{total.noun} {letter}\b", first)
        assert later and not any(total.noun in text for text in later)
