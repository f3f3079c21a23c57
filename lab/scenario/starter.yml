# Change the edit step, update the expectations after it, and run the scenario again.
format: 1
title: A new environment variable replaces the host
terraform: lab:nodes
vars:
  nodes: [web]
steps:
  - apply:
  - playbook:
      file: lab:app_conf.yml
      expect: {changed: 1}
  - probe:
      id: before
      files:
        /etc/app.conf: {contains: managed_by=ansible}
  - plan:
      title: "The control: without an edit, nothing changes"
      expect:
        summary: {add: 0, change: 0, destroy: 0}
  - edit:
      block: docker_container.targets
      add: env = ["LOG_LEVEL=debug"]
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, because: [env]}
  - probe:
      id: after
      files:
        /etc/app.conf: absent
