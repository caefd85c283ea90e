"""Running many small soups in compiled code, and sorting what they leave into known groups."""
