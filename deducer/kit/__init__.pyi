from deducer.basics.board import DOWN, LEFT, RIGHT, UP, Board, Cell, Cells, around, beside, blocks, cells_in
from deducer.catalog.genre import addon, genre
from deducer.catalog.plugins import register
from deducer.errors import PuzzleError
from deducer.fields.base import CODE, Items, Number, add_code, cell_list, cell_names
from deducer.fields.clues import CAGES, COUNTS, NUMBERS, PEARLS, ROOMS, Arrows, Circles, Pearls, Walls
from deducer.fields.dots import Dots
from deducer.fields.full_sets import FullGrid, RunLengths
from deducer.fields.grid import Grid, GridField
from deducer.fields.rectangles import RECTANGLES
from deducer.fields.sides import SIDES, Side
from deducer.fields.sums import Sums
from deducer.model.model import Model
from deducer.model.rule import BoardRule, Fault, NumberClue, Rule
from deducer.model.shade import Shade
from deducer.model.state import Elimination, State
from deducer.model.variables import Fact, Json, Layer, Values, Var
from deducer.puzzle import Puzzle
from deducer.reasoning.cases import MOST_CASES, MOST_SIFTED, Cases, Way, few
from deducer.reasoning.deduction import Deduction, Facts, Text, broken, later, now
from deducer.reasoning.fact_words import told
from deducer.reasoning.minimise import argued
from deducer.reasoning.technique import technique
from deducer.rules.digits.houses import NoRepeat, boxes, rows_and_columns
from deducer.rules.digits.layer import DIGIT_ADDONS, Digits
from deducer.rules.digits.skyscrapers import skyscraper
from deducer.rules.general.along import Along
from deducer.rules.general.choices import Choice
from deducer.rules.general.compare import Compare
from deducer.rules.general.counts import Count
from deducer.rules.general.different import CountIsNot, Different
from deducer.rules.general.either import Either
from deducer.rules.general.one_of import OneOf
from deducer.rules.general.predicate import Predicate
from deducer.rules.general.runs import Runs
from deducer.rules.general.same import DifferentCount, SameValues
from deducer.rules.general.terms import Run, Worth
from deducer.rules.general.totals import Sum
from deducer.rules.groups.beside import GroupsBeside
from deducer.rules.groups.islands import Islands
from deducer.rules.groups.named_shapes import GroupShapes
from deducer.rules.groups.shapes import Shapes
from deducer.rules.groups.words import Groups, Regions
from deducer.rules.liars import Liars
from deducer.rules.links.links import Links
from deducer.rules.loops.loop import Loop
from deducer.rules.loops.passes import Passes
from deducer.rules.regions.owners import Owners
from deducer.rules.shading.connectivity import Connected, ReachesBorder
from deducer.rules.shading.exceptions import Except
from deducer.rules.shading.layer import LAND, WATER, Shading, Terrain
from deducer.rules.shading.patterns import Apart, NoSquare
from deducer.rules.shading.sightlines import COUNTING_ADDONS, SIGHT_GRID, Sightline, add_sightlines
from deducer.rules.sums.runs import distinct_run
from deducer.shapes import Cage, Label, Line, Token

__all__ = [
    "CAGES",
    "CODE",
    "COUNTING_ADDONS",
    "COUNTS",
    "DIGIT_ADDONS",
    "DOWN",
    "LAND",
    "LEFT",
    "MOST_CASES",
    "MOST_SIFTED",
    "NUMBERS",
    "PEARLS",
    "RECTANGLES",
    "RIGHT",
    "ROOMS",
    "SIDES",
    "SIGHT_GRID",
    "UP",
    "WATER",
    "Along",
    "Apart",
    "Arrows",
    "Board",
    "BoardRule",
    "Cage",
    "Cases",
    "Cell",
    "Cells",
    "Choice",
    "Circles",
    "Compare",
    "Connected",
    "Count",
    "CountIsNot",
    "Deduction",
    "Different",
    "DifferentCount",
    "Digits",
    "Dots",
    "Either",
    "Elimination",
    "Except",
    "Fact",
    "Facts",
    "Fault",
    "FullGrid",
    "Grid",
    "GridField",
    "GroupShapes",
    "Groups",
    "GroupsBeside",
    "Islands",
    "Items",
    "Json",
    "Label",
    "Layer",
    "Liars",
    "Line",
    "Links",
    "Loop",
    "Model",
    "NoRepeat",
    "NoSquare",
    "Number",
    "NumberClue",
    "OneOf",
    "Owners",
    "Passes",
    "Pearls",
    "Predicate",
    "Puzzle",
    "PuzzleError",
    "ReachesBorder",
    "Regions",
    "Rule",
    "Run",
    "RunLengths",
    "Runs",
    "SameValues",
    "Shade",
    "Shading",
    "Shapes",
    "Side",
    "Sightline",
    "State",
    "Sum",
    "Sums",
    "Terrain",
    "Text",
    "Token",
    "Values",
    "Var",
    "Walls",
    "Way",
    "Worth",
    "add_code",
    "add_sightlines",
    "addon",
    "argued",
    "around",
    "beside",
    "blocks",
    "boxes",
    "broken",
    "cell_list",
    "cell_names",
    "cells_in",
    "distinct_run",
    "few",
    "genre",
    "later",
    "now",
    "register",
    "rows_and_columns",
    "skyscraper",
    "technique",
    "told",
]
