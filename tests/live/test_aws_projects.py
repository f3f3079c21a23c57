"""An ordinary EC2 project gets a verdict from `lab upgrade`, and moto's faults are no findings."""

import pytest

EC2 = """
provider "aws" {
  region  = "eu-west-1"
  profile = "production"
  default_tags { tags = { Team = "shop" } }
}

data "aws_ami" "ubuntu" {
  most_recent = true
  owners      = ["099720109477"]
  filter {
    name   = "name"
    values = ["ubuntu/images/hvm-ssd-gp3/ubuntu-noble-24.04-amd64-server-*"]
  }
  filter {
    name   = "root-device-type"
    values = ["ebs"]
  }
}

data "aws_ec2_managed_prefix_list" "connect" {
  name = "com.amazonaws.eu-west-1.ec2-instance-connect"
}

resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }

resource "aws_subnet" "web" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}

resource "aws_security_group" "web" { vpc_id = aws_vpc.main.id }

resource "aws_instance" "web" {
  ami                    = data.aws_ami.ubuntu.id
  instance_type          = "t3.micro"
  subnet_id              = aws_subnet.web.id
  vpc_security_group_ids = [aws_security_group.web.id]
  associate_public_ip_address = true
  root_block_device { volume_size = 20 }
}

resource "aws_ebs_volume" "data" {
  availability_zone = aws_instance.web.availability_zone
  size              = 10
}

resource "aws_volume_attachment" "data" {
  device_name = "/dev/sdf"
  volume_id   = aws_ebs_volume.data.id
  instance_id = aws_instance.web.id
}

resource "aws_s3_bucket" "assets" {
  bucket = "assets"
  tags   = { Name = "assets" }
}
"""
SAME_VERSION = ("--from", "aws@4.7.0", "--to", "aws@4.7.0")


@pytest.mark.thorough
def test_an_ec2_project_moves_from_provider_5_to_6_without_a_finding(project):
    project.write("tf/main.tf", EC2)

    result = project.ask("upgrade", "tf", "--from", "aws@5.100.0", "--to", "aws@6.46.0")

    assert (result.code, result.document["findings"]) == (0, []), result.out + result.err


@pytest.mark.thorough
def test_a_seed_creates_what_a_look_up_needs(project):
    look_up = 'data "aws_iam_user" "a" { user_name = "existing" }\n'
    project.write("tf/main.tf", look_up + 'resource "terraform_data" "a" {}')
    project.write("seed/main.tf", 'resource "aws_iam_user" "a" { name = "existing" }')

    unseeded = project.ask("upgrade", "tf", *SAME_VERSION)
    seeded = project.ask("upgrade", "tf", *SAME_VERSION, "--seed", "seed")

    assert (unseeded.code, seeded.code) == (3, 0), seeded.err
    assert "create that with --seed" in unseeded.err


@pytest.mark.thorough
def test_a_service_that_moto_cannot_emulate_is_named_as_its_limit(project):
    project.write("tf/main.tf", 'resource "aws_cognito_user_pool" "a" { name = "a" }')

    result = project.ask("upgrade", "tf", "--from", "aws@5.100.0", "--to", "aws@5.100.0")

    assert (result.code, result.document["findings"]) == (3, [])
    assert "limit of moto" in result.err
    assert "moto[server]" in result.err
