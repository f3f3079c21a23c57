import pytest

from lab.core.errors import ToolError
from lab.restore.machines.programs import Users
from lab.restore.target import Program

DATABASE = "/srv/shop/app.db"


def process(unit=None, **more):
    nothing = dict.fromkeys(("reads", "writes", "mentions", "databases"), ())
    return (
        {"pid": 7, "name": "app", "unit": unit, "has_terminal": False, "folder": "/"}
        | nothing
        | more
    )


def users(*processes, paths=(DATABASE,), **units):
    active = {name.replace("_", "."): {"SubState": "running", **u} for name, u in units.items()}
    return Users(processes, active, paths, [DATABASE])


@pytest.mark.parametrize(
    ("evidence", "handling"),
    [
        ({"databases": [DATABASE]}, "stop"),
        ({"mentions": [DATABASE]}, "stop"),
        ({"folder": "/srv/shop"}, "stop"),
        ({"writes": ["/srv/log"]}, "stop"),
        ({"reads": ["/etc/app"]}, "restart"),
        ({"mentions": ["/etc/app"]}, "restart"),
        ({}, None),
    ],
)
def test_what_a_service_does_with_a_path_decides_its_handling(evidence, handling):
    found = users(process("shop.service", **evidence)).programs()
    assert [program.handling for program in found] == ([handling] if handling else [])


def test_a_service_goes_with_its_active_triggers_and_the_services_that_require_it():
    shop = {"TriggeredBy": "shop.socket idle.timer", "RequiredBy": "front.service"}
    using = process("shop.service", databases=[DATABASE])
    found = users(using, shop_service=shop, shop_socket={}, front_service={}).programs()
    assert found == [Program("shop.service", "shop.service shop.socket front.service", "stop")]


@pytest.mark.parametrize("unit", [None, "cron.service", "user@1000.service"])
def test_a_database_that_no_ordinary_service_uses_is_an_error_that_names_the_process(unit):
    with pytest.raises(ToolError, match=r"app \(process 7\) uses /srv/shop/app.db"):
        users(process(unit, databases=[DATABASE])).programs()


def test_configuration_restarts_its_service_but_never_the_way_into_the_machine():
    paths = ["/etc/nginx/sites/shop", "/etc/ssh/sshd_config", "/opt/env"]
    worker = {"EnvironmentFiles": "/opt/env (ignore_errors=no)"}
    found = users(
        paths=paths, nginx_service={}, ssh_service={}, worker_service=worker, x_service={}
    )

    assert [program.name for program in found.programs()] == ["nginx.service", "worker.service"]
    assert "does not restart ssh.service" in found.notes[0]
