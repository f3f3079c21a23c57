from tests.unit.forecast.plans import plan_replacing


def test_a_resource_that_is_not_inspected_is_at_risk_if_it_may_hold_data(project):
    project.write("plan.json", plan_replacing("example_server", "local_file"))
    project.write("harmless.json", plan_replacing("local_file"))

    result = project.ask("forecast", "--plan", "plan.json")

    assert result.code == 1
    assert "example_server.a  replace, because of ami\n  not inspected" in result.out
    assert [host["inspected"] for host in result.document["hosts"]] == [False, False]
    assert project.ask("forecast", "--plan", "harmless.json").code == 0
