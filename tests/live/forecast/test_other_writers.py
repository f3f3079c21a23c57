"""Resources that harm files although they are not the container that is replaced."""

import json

from tests.live.forecast.stack import APP, container, mounted_at, upload, volume

SETTINGS = """
resource "local_file" "settings" {
  filename = abspath("../conf/settings.yml")
  content  = "as planned"
  lifecycle { ignore_changes = all }
}
"""
BOUND = """
volumes {
  host_path      = abspath("../conf")
  container_path = "/etc/app"
}
depends_on = [local_file.settings]
"""
MIGRATION = """
resource "terraform_data" "migration" {
  triggers_replace = var.rev
  provisioner "local-exec" { command = "true" }
}
"""
SERVICE = """
resource "docker_service" "web" {
  name = "@web@"
  task_spec {
    container_spec { image = "web:${var.rev}" }
  }
}
"""


def test_a_local_file_overwrites_an_edit_although_no_container_is_replaced(stack):
    stack.create(SETTINGS + container(body=BOUND))
    stack.sh("echo edited | tee /etc/app/settings.yml /etc/app/note")

    forecast = stack.forecast()
    stack.apply()

    assert stack.read("/etc/app/settings.yml") == "as planned"
    assert (forecast.code, forecast.addresses) == (1, ["local_file.settings"])
    assert forecast.host("local_file.settings")["action"] == "create"
    assert forecast.at_risk("local_file.settings") == {"/etc/app/settings.yml": "differs"}


def test_what_a_local_file_overwrites_is_listed_under_a_replaced_container(stack):
    stack.create(SETTINGS + container(body=BOUND))
    stack.sh("echo edited | tee /etc/app/settings.yml /etc/app/note")
    stack.set(rev=2)

    forecast = stack.forecast()
    stack.apply()

    assert stack.read("/etc/app/settings.yml") == "as planned"
    assert stack.read("/etc/app/note") == "edited\n"
    assert (forecast.code, forecast.at_risk()) == (1, {"/etc/app/settings.yml": "differs"})
    assert forecast.fates()["/etc/app/note"] == "kept"


def test_the_upload_of_a_new_container_overwrites_a_file_in_an_existing_volume(stack):
    main_tf = volume() + container(body=mounted_at("/data"))
    stack.create(main_tf)
    stack.sh("echo mine | tee /data/seed /data/note")
    seeder = container("seeder", mounted_at("/data") + upload("/data/seed", "as uploaded"))
    stack.write("tf/main.tf", main_tf + seeder)

    forecast = stack.forecast()
    stack.apply()

    assert stack.read("/data/seed") == "as uploaded"
    assert (forecast.code, forecast.addresses) == (1, ["docker_container.seeder"])
    assert forecast.host("docker_container.seeder")["action"] == "create"
    assert forecast.at_risk("docker_container.seeder") == {"/data/seed": "differs"}


def test_a_provisioner_makes_what_would_be_kept_unknown_until_it_is_accepted(stack):
    stack.create(MIGRATION + volume() + container(body=mounted_at("/data")))
    stack.sh("echo mine > /data/note")
    stack.set(rev=2)
    stack.plan()

    doubted = stack.forecast("--plan", "saved.plan")
    stack.accept({"address": "terraform_data.migration"})
    accepted = stack.forecast("--plan", "saved.plan")

    assert (doubted.code, doubted.fates()["/data/note"]) == (1, "unknown")
    assert doubted.host("terraform_data.migration")["inspected"] is False
    assert (accepted.code, accepted.fates()["/data/note"]) == (0, "kept")


def test_a_provisioner_is_a_finding_only_in_an_apply_that_runs_it(stack):
    stack.create(MIGRATION + container(env="[]"))
    stack.plan()
    idle = stack.forecast("--plan", "plan.json")
    stack.plan("-var=rev=2")
    running = stack.forecast("--plan", "plan.json")

    assert (idle.code, idle.addresses) == (0, [])
    assert (running.code, running.host("terraform_data.migration")["inspected"]) == (1, False)
    assert APP not in running.addresses


def test_a_new_image_for_a_service_is_a_finding_although_it_plans_as_an_update(stack):
    # Only a swarm can apply a service, so the state is written here and is not refreshed.
    attributes = {
        "id": stack.name("web"),
        "name": stack.name("web"),
        "task_spec": [{"container_spec": [{"image": "web:1"}]}],
    }
    resource = {
        "mode": "managed",
        "type": "docker_service",
        "name": "web",
        "provider": 'provider["registry.terraform.io/kreuzwerker/docker"]',
        "instances": [{"schema_version": 2, "attributes": attributes}],
    }
    state = {"version": 4, "terraform_version": "1.5.7", "serial": 1, "lineage": "written"}
    stack.configure(SERVICE)
    stack.write("tf/terraform.tfstate", json.dumps(state | {"resources": [resource]}))
    stack.plan("-refresh=false", "-var=rev=2")

    forecast = stack.forecast("--plan", "plan.json")

    (change,) = json.loads((stack.folder / "plan.json").read_text())["resource_changes"]
    assert change["change"]["actions"] == ["update"]
    assert (forecast.code, forecast.host("docker_service.web")["inspected"]) == (1, False)


def test_an_update_of_a_compose_project_is_a_finding(stack):
    # The provider versions that the tests can fetch have no docker_compose.
    before = {"id": stack.name("shop"), "project_name": stack.name("shop")}
    change = {
        "address": "docker_compose.shop",
        "mode": "managed",
        "type": "docker_compose",
        "name": "shop",
        "provider_name": "registry.terraform.io/kreuzwerker/docker",
        "change": {
            "actions": ["update"],
            "before": before | {"config_paths": ["release-1.yml"]},
            "after": before | {"config_paths": ["release-2.yml"]},
            "after_unknown": {},
            "before_sensitive": {},
            "after_sensitive": {},
        },
    }
    plan = {
        "format_version": "1.2",
        "terraform_version": "1.15.5",
        "planned_values": {"root_module": {}},
        "resource_changes": [change],
        "configuration": {"root_module": {}},
        "errored": False,
    }
    stack.configure("")
    stack.write("plan.json", json.dumps(plan))

    forecast = stack.forecast("--plan", "plan.json")

    assert (forecast.code, forecast.host("docker_compose.shop")["inspected"]) == (1, False)
