"""Shows, with the real tools, what a `terraform apply` does to the files that Ansible wrote."""

__version__ = "0.1.0"
