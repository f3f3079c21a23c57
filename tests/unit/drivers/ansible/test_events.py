from lab.drivers.ansible.events import EventCollector


def test_a_failed_include_is_reported_with_its_reason():
    events, result = EventCollector(), {"reason": "the role 'x' was not found"}

    events.add(
        {"event": "runner_on_failed", "event_data": {"host": "a", "task": "t", "res": result}}
    )
    recap = {"failures": {"a": 1}, "dark": {}, "processed": {"a": 1}}
    events.add({"event": "playbook_on_stats", "event_data": recap})

    assert events.result().hosts["a"].failure == """task "t" failed: the role 'x' was not found"""
