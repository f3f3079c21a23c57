- name: Wait for the host, and then configure the application
  hosts: target_nodes
  become: true
  # Gathering facts would connect before the first task.
  gather_facts: false
  tasks:
    - name: Wait until Ansible can log in
      ansible.builtin.wait_for_connection:
        timeout: 300

    - name: Write /etc/app.conf
      ansible.builtin.copy:
        dest: /etc/app.conf
        content: |
          environment=production
          managed_by=ansible
        mode: "0644"
