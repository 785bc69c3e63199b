"""All that a genre, add-on or technique of your own imports. These names keep their meaning between releases."""

from deducer.basics.board import beside, cells_in
from deducer.catalog.genre import addon, genre
from deducer.catalog.plugins import register
from deducer.fields.base import Items, cell_list, cell_names
from deducer.fields.grid import GridField
from deducer.model.model import Model
from deducer.model.state import State
from deducer.reasoning.deduction import Deduction, broken
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import NoRepeat, boxes, rows_and_columns
from deducer.rules.digits.layer import DIGIT_ADDONS, Digits
from deducer.rules.predicate import Predicate
from deducer.rules.shading.connectivity import Connected, ReachesBorder
from deducer.rules.shading.layer import LAND, WATER, Terrain
from deducer.rules.shading.sightlines import SIGHT_GRID, Sightline, add_sightlines

__all__ = [
    "DIGIT_ADDONS",
    "LAND",
    "SIGHT_GRID",
    "WATER",
    "Connected",
    "Deduction",
    "Digits",
    "GridField",
    "Items",
    "Model",
    "NoRepeat",
    "Predicate",
    "ReachesBorder",
    "Sightline",
    "State",
    "Terrain",
    "add_sightlines",
    "addon",
    "beside",
    "boxes",
    "broken",
    "cell_list",
    "cell_names",
    "cells_in",
    "genre",
    "register",
    "rows_and_columns",
    "technique",
]
