"""The pages where patterns are played."""
