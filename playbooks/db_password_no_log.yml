- name: Give the application its database password
  hosts: target_nodes
  become: true
  gather_facts: false
  tasks:
    - name: Write /etc/db.conf
      ansible.builtin.copy:
        dest: /etc/db.conf
        content: |
          password={{ db_password }}
        mode: "0600"
      no_log: true
