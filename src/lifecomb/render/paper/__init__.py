"""The lesson on paper, as PDF. Everything reads in black and white. Importing `sheet` brings in fpdf2."""
