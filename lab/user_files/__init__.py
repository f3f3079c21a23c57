"""Reading and validating the YAML files that users write, with a line number for each error."""
