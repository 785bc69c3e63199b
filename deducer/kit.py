"""All that a genre, add-on or technique of your own imports. These names keep their meaning between releases."""

from deducer.board import beside, cells_in
from deducer.deduction import Deduction, broken
from deducer.fields import Items, cell_list, cell_names
from deducer.genre import addon, genre
from deducer.grid import GridField
from deducer.model import Model
from deducer.registry import register
from deducer.rules.connectivity import Connected, ReachesBorder
from deducer.rules.digits import DIGIT_ADDONS, Digits
from deducer.rules.houses import NoRepeat, boxes, rows_and_columns
from deducer.rules.predicate import Predicate
from deducer.rules.sightlines import SIGHT_GRID, Sightline, add_sightlines
from deducer.rules.terrain import LAND, WATER, Terrain
from deducer.state import State
from deducer.technique import technique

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
