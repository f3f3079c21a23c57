"""An exercise is judged by what the solution does, not by how it is written."""

import pytest

from lab import bundled
from tests.driver import leftovers
from tests.terminal import Terminal

MAIN = (bundled.CONFIGURATIONS / "nodes/main.tf").read_text()
APP_CONF = (bundled.PLAYBOOKS / "app_conf.yml").read_text()
TWO_WAYS = (bundled.PLAYBOOKS / "two_ways.yml").read_text()
APPEND = "ansible.builtin.shell: echo workers=4 >> /etc/appended.conf"
MARKER_TASK = "    - copy: {dest: /etc/init_marker, content: init_version=v1}\n"
VOLUME = 'resource "docker_volume" "data" { name = "data" }\n'


def with_block(block):
    return MAIN.replace("  lifecycle {", f"{block}\n  lifecycle {{")


IGNORED_UPLOAD = with_block('upload {\nfile = "/etc/init_marker"\ncontent = "x"\n}').replace(
    "log_opts]", "log_opts, upload]"
)
PROVISIONER = """
resource "terraform_data" "marker" {
  connection {
    host        = "127.0.0.1"
    port        = docker_container.targets["web"].ports[0].external
    user        = "ansible"
    private_key = tls_private_key.generated.private_key_openssh
  }
  provisioner "remote-exec" {
    inline = ["echo init_version=v1 | sudo tee /etc/init_marker"]
  }
}
"""

# Each exercise's wrong solution with the check that it fails, and two right ones.
SOLUTIONS = {
    "deliver-marker": (
        ({"main.tf": IGNORED_UPLOAD}, "web: /etc/init_marker"),
        {"main.tf": MAIN, "app_conf.yml": APP_CONF + MARKER_TASK},
        {"main.tf": MAIN + PROVISIONER, "app_conf.yml": APP_CONF},
    ),
    "keep-orders": (
        ({"main.tf": with_block('volumes { container_path = "/srv" }')}, "web: /srv/orders"),
        {
            "main.tf": VOLUME
            + with_block(
                'volumes {\nvolume_name = docker_volume.data.name\ncontainer_path = "/srv"\n}'
            )
        },
        {"main.tf": with_block('mounts {\ntype = "volume"\nsource = "orders"\ntarget = "/srv"\n}')},
    ),
    "run-twice": (
        (
            {"two_ways.yml": TWO_WAYS.replace(APPEND, f"{APPEND}\n      changed_when: false")},
            "grep -cx workers=4 /etc/appended.conf",
        ),
        {"two_ways.yml": TWO_WAYS.replace(APPEND, f"{APPEND} creates=/etc/appended.conf")},
        {
            "two_ways.yml": TWO_WAYS.replace(
                APPEND, "copy: dest=/etc/appended.conf content=workers=4"
            )
        },
    ),
}


@pytest.mark.parametrize(
    "name",
    [n if n == "keep-orders" else pytest.param(n, marks=pytest.mark.thorough) for n in SOLUTIONS],
)
def test_a_wrong_solution_fails_and_two_different_right_ones_pass(project, name):
    (wrong, failed_check), right, also_right = SOLUTIONS[name]

    def write(files):
        for file, text in files.items():
            project.write(f"exercise-{name}/{file}", text)

    learner = Terminal(project, "workshop", name, "--lang", "en")
    assert f"exercise-{name}/main.tf" in learner.read_to()
    assert "Hint 1 of 3" in learner.press("h")
    own = project.write(f"exercise-{name}/broken.tf", "\nresource {{")
    assert f"exercise-{name}/broken.tf:2: this is not valid HCL" in learner.press()
    own.unlink()

    write(wrong)
    verdict = learner.press()
    assert failed_check in verdict
    assert "Not yet" in verdict

    write(right)
    assert "Solved" in learner.press()
    assert learner.leave("")[0] == 0

    write(also_right)
    result = project.lab("workshop", name, "--lang", "en", "--allow-unconfined")
    assert (result.code, "Solved" in result.out) == (0, True), result.err
    assert [left for run_id in project.run_ids for left in leftovers(run_id)] == []


def moved(*keys):
    block = "moved {{\n  from = docker_container.shop[{}]\n  to   = docker_container.shop[{}]\n}}\n"
    return "".join(block.format(index, f'"{key}"') for index, key in enumerate(keys))


@pytest.mark.thorough
def test_a_refactor_is_rescued_only_by_the_right_moves(project):
    learner = Terminal(project, "workshop", "rescue-refactor", "--lang", "en")
    shown = learner.read_to()
    while "exercise-rescue-refactor/main.tf" not in shown:
        shown = learner.press("1" if " 1) " in shown else "")
    told = " ".join(learner.transcript.split())
    assert "changes from count to for_each, which makes it" in told
    assert "moved {" not in told
    main_tf = project.folder / "exercise-rescue-refactor/main.tf"
    refactored, swapped = main_tf.read_text(), moved("osaka", "tokyo")
    hiding = refactored.replace("[network_mode, log_opts]", "all")

    for wrong, failed_check in (
        (refactored, "create"),
        ((bundled.CONFIGURATIONS / "shops/main.tf").read_text(), 'shop["tokyo"]'),
        (refactored + swapped, "replace"),
        (hiding + swapped, "hostname"),
    ):
        main_tf.write_text(wrong)
        verdict = learner.press()
        assert (failed_check in verdict, "Not yet" in verdict) == (True, True), verdict

    main_tf.write_text(refactored + moved("tokyo", "osaka"))
    assert "Solved" in learner.press()
    assert learner.leave("")[0] == 0
    assert [left for run_id in project.run_ids for left in leftovers(run_id)] == []
