"""A real database passes a routine replacement, and fails one whose start-up changes its data."""

import pytest

from tests.driver import wait_until
from tests.live.forecast.databases import POSTGRES, POSTGRES_ENV, answer, database_image
from tests.live.forecast.stack import container, mounted_at, volume

pytestmark = pytest.mark.thorough

# Debian's server and its checker are one program, which goes by the name that it is called by.
REDIS = """
command = ["bash", "-c", "exec -a redis-server redis-check-rdb --dir /data --appendonly yes"]
"""


@pytest.fixture
def databases(stack, client, image, tmp_path):
    return database_image(stack, client, image, tmp_path)


def test_postgresql_passes_unless_its_start_up_changes_a_row(stack, databases):
    def sql(text):
        return answer(stack, "psql", "-U", "app", "postgres", "-tc", text)

    app = container(body=POSTGRES + mounted_at("/data"), image=databases, env=POSTGRES_ENV)
    stack.create('variable "migration" { default = "" }\n' + volume() + app)
    wait_until(lambda: sql("select 1"), 120)
    assert sql("create table notes as select generate_series(1, 50000) as n")
    stack.set(rev=2, migration="delete from notes where n = 7")
    deleting = stack.forecast()
    stack.set(rev=2)

    routine = stack.forecast()
    stack.apply()

    assert wait_until(lambda: sql("select count(*) from notes"), 120) == "50000"
    assert [path for path in routine.at_risk() if path.startswith(("/data", "/dev"))] == [], routine
    assert routine.code == 0, routine
    assert any(path.startswith("/data/pg/base/") for path in deleting.at_risk()), deleting


def test_redis_passes(stack, databases):
    stack.create(volume() + container(body=REDIS + mounted_at("/data"), image=databases))
    wait_until(lambda: answer(stack, "redis-cli", "set", "note", "mine") == "OK")
    assert answer(stack, "redis-cli", "save") == "OK"
    stack.set(rev=2)

    routine = stack.forecast()
    stack.apply()

    wait_until(lambda: answer(stack, "redis-cli", "get", "note") == "mine")
    assert (routine.code, routine.fates()["/data/dump.rdb"]) == (0, "kept"), routine
