"""Wrappers around external tools: Terraform, Docker, Ansible, SSH, testinfra and moto.

Code that runs one of these tools or calls its API belongs here. Judging the results does not.
"""
