"""`upgrade` and `bisect` against plain Terraform, on regressions that people have reported."""

import uuid

import pytest
from packaging.version import Version

from tests.git import commit
from tests.live.upgrades.regression import (
    check_bisect,
    check_by_hand,
    check_copy_misses_it,
    check_upgrade,
    check_verdict,
)
from tests.live.upgrades.small_providers import (
    CERTIFICATE_SUBJECT,
    IMAGE_BY_TAG,
    IMPORTED_PASSWORD,
    IN_ANY_STATE,
    LONG_PASSWORD,
    PASSWORD,
    WITH_A_HISTORY,
    certificate,
)


def each(cases):
    return pytest.mark.parametrize("case", cases.values(), ids=cases)


def check(case, user, project):
    case.set_up(user)
    added = check_by_hand(case, user)
    result = check_upgrade(case, user, project, added)
    last_good = check_bisect(case, user, project, "--skip", "copy").document["last_good"]
    assert Version(last_good) < Version(case.named) <= Version(case.nearest)
    assert not user.added_by(case.at(last_good))
    return result


@pytest.fixture
def container(client):
    """A name for the user's container, which is removed afterwards."""
    name = f"lab-test-{uuid.uuid4().hex[:12]}"
    yield name
    for found in client.containers.list(all=True, filters={"name": f"^/{name}$"}):
        found.remove(force=True, v=True)


@pytest.mark.slow
def test_an_imported_password_is_replaced(user, project):
    result = check(IMPORTED_PASSWORD, user, project)

    check_copy_misses_it(IMPORTED_PASSWORD, user, project)
    assert PASSWORD not in f"{result} {project.everything_stored()}"


@pytest.mark.thorough
@each(WITH_A_HISTORY)
def test_a_regression_that_needs_a_history_is_found_in_the_state_alone(case, user, project):
    check(case, user, project)

    assert check_copy_misses_it(case, user, project).code == 0


@pytest.mark.thorough
@each(IN_ANY_STATE)
def test_a_regression_in_any_state_is_found(case, user, project):
    check(case, user, project)


@pytest.mark.thorough
def test_a_container_whose_image_is_a_tag_is_replaced(user, project, image, container, client):
    user.write(f'container = "{container}"\nimage = "{image}"\n', "terraform.tfvars")

    check(IMAGE_BY_TAG, user, project)

    assert client.containers.get(container).status == "running"


@pytest.mark.thorough
def test_a_regression_that_needs_an_apply_is_found_in_the_copy_alone(user, project):
    case, (address, _, summary) = LONG_PASSWORD, LONG_PASSWORD.symptom
    case.set_up(user)
    fresh = user.copy(with_state=False)
    fresh.init(case.at(case.bad))
    assert summary in fresh.terraform("apply", "-auto-approve", check=False).stderr
    assert not user.added_by(case.at(case.bad))

    result = project.ask("upgrade", "infra", "--to", case.at(case.bad))

    assert result.code == 1, result.out + result.err
    (finding,) = result.document["findings"]
    assert (finding["address"], finding["kind"], finding["seen_in"]) == (address, "error", ["copy"])
    assert summary in finding["message"]
    check_bisect(case, user, project)


@pytest.mark.thorough
def test_a_regression_behind_an_edit_is_found_from_a_commit(user, project):
    case = CERTIFICATE_SUBJECT
    case.set_up(user)
    project.write(".gitignore", ".terraform/\n*.tfstate*\n")
    commit(project.folder)
    old = user.plan()
    user.write(certificate())
    user.init(case.at(case.bad))
    added, before = user.plan().added_to(old), user.snapshot()
    assert case.symptom in added.changes, added

    result = project.ask("upgrade", "infra", "--from-ref", "HEAD")

    check_verdict(result, added)
    assert user.snapshot() == before
