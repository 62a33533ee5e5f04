"""From a grid to a table's rows, however a page set them out. Every format comes through here."""
