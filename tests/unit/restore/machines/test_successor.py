from dataclasses import replace

import pytest

from lab.forecast.machines.identity import OtherMachine
from lab.forecast.machines.observations import Description, Device, Mount
from lab.forecast.machines.succession import Expected, identity_of, storage_of
from lab.rescue.manifest import Archive, Identity, Successor
from lab.restore.machines.successor import WantedMachine


def with_volume(device, uuid, boot_id="first"):
    return Description(
        *(["i-1"], "i-1", [], [Mount("/data", "/", "8:0", "ext4", [device])]),
        {device: Device([], [f"/dev/{device}", f"/dev/disk/by-uuid/{uuid}"], 1)},
        *([], 0, 0.0, 0.0, None, None, {}, "", b""),
        boot_id=boot_id,
    )


def test_a_machine_that_stays_is_the_successor_only_once_its_volume_is_new():
    old = with_volume("sdb", "old")
    expected = Expected(is_replaced=False, storage={"/data": storage_of(old, "/data")})
    archive = Archive(
        file="web.tar",
        sha256="",
        members=1,
        kind="machine",
        saved_from="web",
        old=Identity(facts=identity_of(old)),
        successor=Successor(address="aws_instance.web", facts=expected.model_dump()),
    )
    wanted, new = WantedMachine(archive, None, None), with_volume("sdb", "new")

    wanted.confirm(new, is_certain=False)
    with pytest.raises(OtherMachine, match="/data has not been erased"):
        wanted.confirm(with_volume("sdc", "old", "after a reboot"), is_certain=False)
    with pytest.raises(OtherMachine, match="not the saved machine"):
        wanted.confirm(replace(new, hardware_ids=["i-2"]), is_certain=False)
