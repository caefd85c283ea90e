"""`python -m lifecomb`."""

from lifecomb.cli import main

main()
