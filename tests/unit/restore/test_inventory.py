import pytest

from lab.drivers.docker.inspection import Container, ContainerConfig
from lab.restore.docker.inventory import leads_to

WEB = Container(
    "0123456789abcdef",
    "web",
    "image",
    ContainerConfig(),
    addresses=("172.18.0.3",),
    published_ports=(("127.0.0.1", "32801"),),
)


@pytest.mark.parametrize(
    ("name", "variables", "expected"),
    [
        ("web", {"ansible_connection": "community.docker.docker"}, True),
        ("web", {"ansible_connection": "docker", "ansible_host": "web-old"}, False),
        ("web", {"ansible_connection": "local"}, False),
        ("node", {"ansible_host": "172.18.0.3"}, True),
        ("web", {"ansible_host": "172.18.0.2"}, False),
        ("node", {"ansible_host": "127.0.0.1", "ansible_port": 32801}, True),
        ("web", {"ansible_host": "127.0.0.1", "ansible_port": 32800}, False),
        ("web", {"ansible_host": "web.example"}, None),
        ("web", {"ansible_host": "{{ address }}"}, None),
    ],
)
def test_an_entry_leads_to_the_container_or_elsewhere_or_does_not_show(name, variables, expected):
    assert leads_to(WEB, name, variables, frozenset()) is expected
