"""The engine for bounded boards, which steps every cell, alive or not."""
