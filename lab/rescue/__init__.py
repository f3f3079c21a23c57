"""What saving and restoring share: a rescue folder's manifest, indexes, archives and policy."""
