resource "aws_instance" "bastion" {
  ami                    = "ami-760aaa0f"
  instance_type          = "t3.micro"
  subnet_id              = aws_subnet.private[1].id
  vpc_security_group_ids = [aws_security_group.bastion.id]
  tags                   = merge(local.tags, { Name = "bastion" })
}

resource "aws_instance" "worker" {
  count                  = length(var.workers)
  ami                    = "ami-760aaa0f"
  instance_type          = "t3.medium"
  subnet_id              = aws_subnet.private[0].id
  vpc_security_group_ids = [aws_security_group.workers.id]
  tags                   = merge(local.tags, { Name = var.workers[count.index] })
}

resource "aws_ebs_volume" "scratch" {
  count             = length(var.workers)
  availability_zone = var.zones[0]
  size              = 50
  tags              = merge(local.tags, { Name = "${var.workers[count.index]}-scratch" })
}

resource "aws_volume_attachment" "scratch" {
  count       = length(var.workers)
  device_name = "/dev/sdf"
  instance_id = aws_instance.worker[count.index].id
  volume_id   = aws_ebs_volume.scratch[count.index].id
}
