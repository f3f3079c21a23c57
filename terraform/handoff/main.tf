# One SSH host, and the inventory and the key with which Terraform hands it over to Ansible.

terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
    local  = { source = "hashicorp/local" }
    tls    = { source = "hashicorp/tls" }
  }
}

variable "key_file" {
  description = "The private key that the inventory tells Ansible to use."
  type        = string
  default     = "id_ed25519"
}

variable "lab_run_id" {
  description = "Starts the name of every Docker object, so that runs can share an engine."
  type        = string
  default     = "by-hand"
}

variable "lab_node_image" {
  description = "An image with sshd, Python, and a user ansible with sudo."
  type        = string
  default     = "lifecycle-lab/node:latest"
}

resource "docker_image" "node" {
  name         = var.lab_node_image
  keep_locally = true
}

resource "tls_private_key" "login" {
  algorithm = "ED25519"
}

resource "docker_container" "web" {
  name     = "${var.lab_run_id}-web1"
  hostname = "web1"
  image    = docker_image.node.image_id

  # With no "external", Docker picks a free port.
  ports {
    internal = 22
    ip       = "127.0.0.1"
  }

  upload {
    file    = "/home/ansible/.ssh/authorized_keys"
    content = tls_private_key.login.public_key_openssh
  }

  # Docker fills in both by itself. Some provider versions read that as
  # drift, and would replace the host on every apply.
  lifecycle {
    ignore_changes = [network_mode, log_opts]
  }
}

resource "local_sensitive_file" "key" {
  filename        = "${path.module}/id_ed25519"
  content         = tls_private_key.login.private_key_openssh
  file_permission = "0600"
}

resource "local_file" "inventory" {
  filename        = "${path.module}/inventory.ini"
  file_permission = "0644"

  content = templatefile("${path.module}/inventory.tftpl", {
    hosts    = [docker_container.web]
    key_file = var.key_file
  })
}

output "web1" {
  description = "Where the host's sshd listens."
  value       = "127.0.0.1:${docker_container.web.ports[0].external}"
}
