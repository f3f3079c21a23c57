"""Moving fixed subnets and their addresses. Terraform must move them as Python does."""

from contextlib import ExitStack
from ipaddress import ip_address, ip_network
from types import SimpleNamespace

import pytest

from lab.isolation.adaptation.moved_subnets import MovedSubnets
from lab.terraform.hcl import quoted


@pytest.mark.parametrize(
    ("subnet", "address"),
    [
        ("172.20.0.0/24", "172.20.0.5"),
        ("192.168.1.64/28", "192.168.1.70"),
        ("172.20.0.0/16", "172.20.9.5"),
        ("172.20.16.0/20", "172.20.17.1"),
        ("fd00:1::/64", "fd00:1::5"),
    ],
)
def test_an_address_stays_inside_its_moved_subnet(evaluate, subnet, address):
    moved, text = MovedSubnets(), f"URL=http://[{address}]:80 OTHER=1{address}"
    with ExitStack() as held:
        moved.add([ip_network(subnet)], SimpleNamespace(subnets=list), held)

    assert not ip_network(moved.moved(subnet)).overlaps(ip_network(subnet))
    assert ip_address(moved.moved(address)) in ip_network(moved.moved(subnet))
    assert moved.moved(text) == f"URL=http://[{moved.moved(address)}]:80 OTHER=1{address}"
    assert moved.restored(moved.moved(text)) == text
    assert evaluate(SimpleNamespace(value=moved.expression(quoted(text)))) == moved.moved(text)
