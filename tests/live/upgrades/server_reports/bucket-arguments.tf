resource "aws_s3_bucket" "invoices" {
  bucket = "invoices"

  versioning {
    enabled = true
  }
}

resource "aws_s3_bucket" "logs" {
  bucket = "logs"
  acl    = "private"
}

# The control: it uses no argument that became read-only.
resource "aws_s3_bucket" "scratch" {
  bucket = "scratch"
}
