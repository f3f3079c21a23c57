resource "aws_security_group" "workers" {
  name   = "${local.name}-workers"
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group" "bastion" {
  name   = "${local.name}-bastion"
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group_rule" "ssh" {
  type                     = "ingress"
  protocol                 = "tcp"
  from_port                = 22
  to_port                  = 22
  security_group_id        = aws_security_group.workers.id
  source_security_group_id = aws_security_group.bastion.id
}
