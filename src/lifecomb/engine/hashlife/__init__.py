"""Gosper's HashLife: the engine for the open plane that never works out the same square twice."""
