resource "aws_instance" "db" {
  ami           = "ami-760aaa0f"
  instance_type = "t3.micro"
}

resource "aws_ebs_volume" "data" {
  availability_zone = aws_instance.db.availability_zone
  size              = 20
  tags              = { Backup = "daily" }
}

resource "aws_volume_attachment" "data" {
  device_name = "/dev/sdf"
  instance_id = aws_instance.db.id
  volume_id   = aws_ebs_volume.data.id
}
