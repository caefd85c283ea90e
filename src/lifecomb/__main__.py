"""`python -m lifecomb`."""

from lifecomb.cli import main

# A census starts its workers by importing this again.
if __name__ == "__main__":
    main()
