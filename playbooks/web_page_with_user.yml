- name: Provide what the web page needs, whatever the image has
  hosts: target_nodes
  become: true
  gather_facts: false
  tasks:
    - name: Create the web server's user
      ansible.builtin.user:
        name: www-data
        uid: 33
        system: true
        create_home: false

- name: Publish the web page
  ansible.builtin.import_playbook: web_page.yml
