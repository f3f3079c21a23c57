"""The forecast for virtual machines and their volumes."""
