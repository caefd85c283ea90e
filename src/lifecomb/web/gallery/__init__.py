"""Featured colonies: what users save, like and report."""
