import math
from functools import partial
from typing import NamedTuple

from deducer.basics.board import Cell
from deducer.catalog.genre import addon
from deducer.fields.base import Items, cell_list, cell_names, table, whole_number
from deducer.model.model import Model
from deducer.model.variables import Json
from deducer.puzzle import Puzzle
from deducer.rules.digits.layer import DIGIT_ADDONS, Digits
from deducer.rules.general.predicate import Predicate


class Product(NamedTuple):
    cells: tuple[Cell, ...]
    product: int


def _read(raw: Json) -> Product:
    entry = table(raw, ["cells", "product"])
    return Product(cell_list(entry["cells"]), whole_number(entry["product"], 1, 10**6, "a product"))


def _multiply_to(product: int, *digits: int) -> bool:
    return math.prod(digits) == product


PRODUCTS: Items[Product] = Items(
    "products",
    _read,
    write=lambda cage: {"cells": cell_names(cage.cells), "product": cage.product},
    name=lambda cage: f"product {min(cage.cells)}",
)
PRODUCTS.edited_as("product", "group", "cells", ["product"], example="12")


@addon(DIGIT_ADDONS, PRODUCTS)
def products(puzzle: Puzzle, model: Model) -> None:
    """The digits in a cage marked with x multiply to its number. They may repeat where the other rules allow."""
    for clue, (cells, product) in PRODUCTS.named(puzzle[PRODUCTS]).items():
        test = partial(_multiply_to, product)

        name = f"the {product}x cage at {min(cells)}"
        model.add(Predicate(name, model.layer(Digits), cells, test, label=f"{product}x", source=clue))
