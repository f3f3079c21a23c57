- name: Set up the login user, and then the application
  hosts: target_nodes
  gather_facts: false
  tasks:
    - name: Write the user's own settings
      ansible.builtin.copy:
        dest: /home/ansible/.apprc
        content: |
          config=/etc/app.conf
        mode: "0644"

    - name: Write /etc/app.conf
      become: true
      ansible.builtin.copy:
        dest: /etc/app.conf
        content: |
          managed_by=ansible
        mode: "0644"
