"""The rules for hashicorp/aws. Comments name the provider's source files, in internal/service."""

from lab.forecast.platforms.machine.providers.aws import ebs, instance
from lab.forecast.platforms.machine.rules import Rules

RULES = Rules(
    machines={
        "aws_instance": instance.machine,
        "aws_spot_instance_request": instance.machine,
    },
    volumes={"aws_ebs_volume": ebs.volume},
    without_data=("aws_volume_attachment",),
)
