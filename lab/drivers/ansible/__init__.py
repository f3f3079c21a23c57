"""Running Ansible through ansible-runner. plugins/ contains the plugins that Ansible loads."""
