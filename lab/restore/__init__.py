"""`lab restore`: configures the hosts that an apply has replaced, and puts the saved files back."""
