"""Downloading and caching what a run needs: Terraform, OpenTofu, providers and the node image.

Start at `Toolchain` in programs.py. Running these programs is the job of lab.drivers.
"""
