- name: Greet those who log in
  hosts: target_nodes
  become: true
  tasks:
    - name: Write /etc/motd
      ansible.builtin.copy:
        dest: /etc/motd
        content: |
          Welcome to {{ ansible_facts.hostname }}, which runs {{ ansible_facts.distribution }}.
        mode: "0644"
