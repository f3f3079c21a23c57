resource "aws_sqs_queue" "payments_failed" {
  name = "${local.name}-payments-failed"
}

resource "aws_sqs_queue" "payments" {
  name           = "${local.name}-payments"
  redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.payments_failed.arn, maxReceiveCount = 5 })
}

resource "aws_sqs_queue" "emails_failed" {
  name = "${local.name}-emails-failed"
}

resource "aws_sqs_queue" "emails" {
  name           = "${local.name}-emails"
  redrive_policy = jsonencode({ deadLetterTargetArn = aws_sqs_queue.emails_failed.arn, maxReceiveCount = 5 })
}
