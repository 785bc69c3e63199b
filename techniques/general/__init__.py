"""Techniques for counts, totals, predicates, and clues that may be false."""

SERVES = (
    "deducer.rules.general",
    "deducer.rules.liars",
    "deducer.reasoning.cases",
    "deducer.rules.groups",
    "deducer.rules.loops",
    "deducer.rules.regions.pieces",
    "deducer.rules.shading.patterns",
)
