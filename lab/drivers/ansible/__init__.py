"""Ansible, through ansible-runner and its public plugin interfaces."""
