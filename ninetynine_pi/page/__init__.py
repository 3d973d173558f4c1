"""The table's page, which stands in for the box under both `play` and `sim`."""
