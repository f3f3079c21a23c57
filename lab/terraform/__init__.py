"""Terraform's language and file formats. Nothing here runs Terraform; lab.drivers does."""
