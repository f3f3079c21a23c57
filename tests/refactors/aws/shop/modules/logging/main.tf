variable "services" {}

resource "aws_cloudwatch_log_group" "service" {
  for_each          = toset(var.services)
  name              = "/shop/${each.key}"
  retention_in_days = 90
}

resource "aws_cloudwatch_log_group" "audit" {
  name              = "/shop/audit"
  retention_in_days = 365
}
