"""The recipe of a genre: its own, its base's with the twist, or the one that fits any."""

from deducer.catalog.genre import Genre
from deducer.fields.base import Number
from deducer.workbench.generating.answer_first import planted
from deducer.workbench.generating.layouts import SIZE_KEYS, rooms_field
from deducer.workbench.generating.twist_planting import twist_recipe
from deducer.workbench.recipe import Recipe, own_recipe

_USUAL_SIZE, _USUAL_SQUARE = 7, 5
"""A genre whose file gives a size is mostly a square of digits, which is harder than a shading of that size."""


def recipe_of(genre: Genre) -> Recipe:
    if own := own_recipe(genre):
        return own
    if genre.base:
        return twist_recipe(genre, recipe_of(genre.base))
    sizes, usual = range(3, 31), _USUAL_SIZE
    for field in genre.fields:
        if isinstance(field, Number) and field.key in SIZE_KEYS:
            sizes = range(max(field.low, sizes.start), field.high + 1)
            usual = min(max(field.low, _USUAL_SQUARE), field.high)
    return Recipe(
        name=genre.name,
        plant=lambda planting: planted(genre, planting),
        sizes=sizes,
        usual_size=usual,
        has_symmetry=not rooms_field(genre),
        may_be_nudged=not rooms_field(genre),
    )
