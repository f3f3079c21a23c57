import pytest

from lab.drivers.docker import compatibility
from lab.terraform.pins import DEFAULT_TOOL
from lab.user_files.version_conditions import unmet_conditions


@pytest.mark.parametrize(
    ("component", "version", "met"),
    [
        ("Engine", "20.10.24+dfsg1", {"engine <26.1"}),
        ("Engine", "26.0.2-rd", {"engine <26.1"}),
        ("Engine", "26.1.5+dfsg1", {"engine >=26.1"}),
        ("Engine", "29.0.0-rc.1", {"engine >=26.1"}),
        ("Engine", "dev", set()),
        ("Podman Engine", "5.8.2", {"podman >=5"}),
    ],
)
def test_a_condition_is_met_only_by_the_engine_that_it_names(component, version, met):
    engine = compatibility.identify({"Version": version, "Components": [{"Name": component}]})
    versions = compatibility.versions_for_conditions(engine)

    found = {
        f"{name} {allowed}"
        for name, allowed in (("engine", "<26.1"), ("engine", ">=26.1"), ("podman", ">=5"))
        if not unmet_conditions({name: allowed}, [DEFAULT_TOOL], versions)
    }

    assert found == met
