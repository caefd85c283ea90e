"""The engine for the open plane, which steps only the tiles where something is changing."""
