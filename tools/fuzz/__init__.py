"""Fuzzing the parsers: whatever they are given, each must give a result or a LifeError."""
