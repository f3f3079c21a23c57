- name: Publish a web page
  hosts: target_nodes
  become: true
  gather_facts: false
  tasks:
    - name: Write /etc/app.conf
      ansible.builtin.copy:
        dest: /etc/app.conf
        content: |
          page=/srv/index.html
        mode: "0644"

    - name: Give the page to the web server's user
      ansible.builtin.copy:
        dest: /srv/index.html
        content: |
          <h1>Welcome</h1>
        owner: www-data
        mode: "0600"
