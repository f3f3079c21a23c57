variable "lab_run_id" {
  description = "Starts the name of every Docker object, so that runs can share an engine."
  type        = string
  default     = "by-hand"
}

variable "lab_node_image" {
  description = "The image built from ../nodes/image/Dockerfile."
  type        = string
  default     = "lifecycle-lab/node:latest"
}
