import pytest

from lab.drivers.ansible.destinations import Destinations, OutsideTheRun

RUN = Destinations(ports=[2201], closed_ports=[2202], addresses=["192.0.2.2"])


@pytest.mark.parametrize(
    ("address", "arguments", "port"),
    [
        ("127.0.0.1", ["-o", "Port=2201"], 2201),
        ("localhost", ["-Cp2202", "-F/dev/null"], 2202),
        ("192.0.2.2", ["-tt", "-o", "User = deploy"], 22),
    ],
)
def test_a_destination_in_the_run(address, arguments, port):
    assert RUN.checked_port(address, arguments) == port


@pytest.mark.parametrize(
    ("address", "arguments"),
    [
        ("127.0.0.1", []),
        ("127.0.0.1", ["-p", "2201", "-o", "port 2203"]),
        ("192.0.2.3", ["-p", "2201"]),
        ("web.example", ["-p", "2201"]),
        ("::1", ["-p", "2201"]),
        *(
            ("192.0.2.2", arguments.split())
            for arguments in (
                *("-oHostName=a", "-oInclude=a", "-oLocalCommand=a", '-o"ProxyJump"=a', "-Fa"),
                *("-CJa", "-L1:a:1", "-R1:a:1", "-Wa:1", "-Sa", "-A", "a", "--", "-o"),
            )
        ),
    ],
)
def test_anything_else_is_outside(address, arguments):
    with pytest.raises(OutsideTheRun):
        RUN.checked_port(address, arguments)
