# localhost exists even if the inventory is empty, so this play always runs.
- name: Check the inventory
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Require hosts in target_nodes
      ansible.builtin.assert:
        that: groups['target_nodes'] | default([]) | length > 0
        fail_msg: The inventory has no host in target_nodes.

- name: Configure the application
  hosts: target_nodes
  become: true
  gather_facts: false
  tasks:
    - name: Write /etc/app.conf
      ansible.builtin.copy:
        dest: /etc/app.conf
        content: |
          environment=production
          managed_by=ansible
        mode: "0644"
