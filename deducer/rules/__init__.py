"""The rules that genres are made of. Each module holds one idea that setters know."""
