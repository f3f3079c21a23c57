# One host for each shop. Each keeps its orders on its own disk.

terraform {
  required_providers {
    docker = { source = "kreuzwerker/docker" }
  }
}

variable "shops" {
  description = "The shops' names."
  type        = list(string)
  default     = ["tokyo", "osaka"]
}

resource "docker_image" "node" {
  name         = var.lab_node_image
  keep_locally = true
}

resource "docker_container" "shop" {
  count = length(var.shops)

  name     = "${var.lab_run_id}-${var.shops[count.index]}"
  hostname = var.shops[count.index]
  image    = docker_image.node.image_id

  # Docker fills in both by itself.
  lifecycle {
    ignore_changes = [network_mode, log_opts]
  }
}
