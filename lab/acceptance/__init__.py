"""lab-accepted.yml: its format, and matching its entries against findings."""
