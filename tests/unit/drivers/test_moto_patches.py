"""The lab's moto answers as AWS does where an ordinary EC2 project depends on it."""

import os

import botocore.session
import pytest
from botocore.config import Config

from lab.core.stop import Stop
from lab.drivers.moto import Moto


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    moto = Moto(tmp_path_factory.mktemp("moto"), {"PATH": os.environ["PATH"]}, Stop())
    yield lambda service: botocore.session.Session().create_client(
        service,
        "us-east-1",
        endpoint_url=moto.endpoint,
        aws_access_key_id="lab",
        aws_secret_access_key="lab",
        config=Config(proxies={}, defaults_mode="legacy"),
    )
    moto.close()


def test_a_vendors_image_is_found_and_stays_the_same(client):
    filters = [
        {"Name": "name", "Values": ["vendor-9-*"]},
        {"Name": "root-device-type", "Values": ["ebs"]},
    ]
    (image,) = client("ec2").describe_images(Owners=["123"], Filters=filters)["Images"]

    assert (image["Name"], image["OwnerId"]) == ("vendor-9-0", "123")
    assert client("ec2").describe_images(Owners=["123"], Filters=filters)["Images"] == [image]
    assert client("ec2").describe_images(ImageIds=[image["ImageId"]])["Images"] == [image]


@pytest.mark.parametrize(("name", "count"), [("com.amazonaws.global.x", 1), ("my-own", 0)])
def test_only_the_prefix_lists_of_aws_are_made_up(client, name, count):
    filters = [{"Name": "prefix-list-name", "Values": [name]}]

    for _ in range(2):
        found = client("ec2").describe_managed_prefix_lists(Filters=filters)["PrefixLists"]
        assert len(found) == count


def test_an_instance_has_the_groups_of_its_first_interface(client):
    ec2 = client("ec2")
    group = ec2.create_security_group(GroupName="web", Description="web")["GroupId"]
    subnet = ec2.describe_subnets()["Subnets"][0]["SubnetId"]
    interface = {"DeviceIndex": 0, "SubnetId": subnet, "Groups": [group]}

    (instance,) = ec2.run_instances(
        ImageId="ami-760aaa0f", MinCount=1, MaxCount=1, NetworkInterfaces=[interface]
    )["Instances"]

    assert [found["GroupId"] for found in instance["SecurityGroups"]] == [group]


def test_a_bucket_keeps_the_tags_that_it_was_created_with(client):
    tags = [{"Key": "Name", "Value": "assets"}]

    client("s3").create_bucket(Bucket="assets", CreateBucketConfiguration={"Tags": tags})

    assert client("s3").get_bucket_tagging(Bucket="assets")["TagSet"] == tags


def test_each_database_is_found_by_a_resource_id_of_its_own(client):
    rds, settings = client("rds"), {"DBInstanceClass": "db.t3.micro", "Engine": "postgres"}
    created = [rds.create_db_instance(DBInstanceIdentifier=name, **settings) for name in "ab"]
    created.append(
        rds.create_db_instance_read_replica(
            DBInstanceIdentifier="c", SourceDBInstanceIdentifier="a"
        )
    )

    for name, answer in zip("abc", created, strict=True):
        filters = [{"Name": "dbi-resource-id", "Values": [answer["DBInstance"]["DbiResourceId"]]}]
        found = rds.describe_db_instances(Filters=filters)["DBInstances"]
        assert [database["DBInstanceIdentifier"] for database in found] == [name]
