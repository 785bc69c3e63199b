from deducer import kit


@kit.genre(kit.Pearls("BWG"), base="masyu")
def grey_masyu(puzzle, model):
    """A grey pearl, G, is black or white."""
    loop = model.layer(kit.Loop)
    for cell in puzzle[kit.PEARLS].cells("G"):
        title = f"the grey pearl at {cell}"
        black = kit.Choice(model, title, ["black", "white"]).is_("black")
        model.add(kit.Passes(title, loop, cell, "turning", straight_next=2, source=cell), only_if=black)
        model.add(kit.Passes(title, loop, cell, "straight", turns_next=1, source=cell), only_if=black.opposite)
