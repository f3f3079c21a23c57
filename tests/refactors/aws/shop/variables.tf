variable "zones" {
  default = ["us-east-1a", "us-east-1b", "us-east-1c"]
}

variable "workers" {
  default = ["ingest", "render", "billing"]
}

variable "tenants" {
  default = ["acme", "globex", "initech"]
}

locals {
  name = "shop"
  tags = { Project = local.name, Stage = "production" }
}
