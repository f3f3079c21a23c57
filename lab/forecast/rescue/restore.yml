# Restores the files that `lab forecast --save` saved in this folder, without the lab. Run it after
# the apply and your playbook, when the inventory leads to the new machines. It fails, and names the
# data, if anything is neither back nor left out on purpose.
#
# By default, it overwrites no existing file.
#   -e overwrite=true                   also replace existing files. Stop a database first
#   -e archive=web.tar                  restore only this archive
#   -e archive=web.tar -e into=HOST     restore it onto another host
#   -e require_mounts=false             restore a volume's files even if no volume is mounted there
- name: Check the archives
  hosts: localhost
  connection: local
  gather_facts: false
  become: false
  vars:
    manifest: "{{ lookup('ansible.builtin.file', playbook_dir ~ '/rescue.json') | from_json }}"
    saved: "{{ manifest.machines }}"
  tasks:
    - name: Choose the archives
      ansible.builtin.set_fact:
        chosen: "{{ saved | selectattr('file', 'eq', archive) | list if archive is defined else saved }}"
        not_saved: "{{ [] if manifest.is_complete else manifest.failures or ['The save did not finish.'] }}"

    - name: Check the choice
      ansible.builtin.assert:
        that: chosen | length == 1 or (chosen | length > 1 and into is undefined)
        fail_msg: "Set archive to one of: {{ saved | map(attribute='file') | join(', ') }}"
        quiet: true

    - name: Check that the inventory has each archive's host
      ansible.builtin.assert:
        that: into | default(item.target) in groups.all
        fail_msg: "Name a host in the inventory: -e archive={{ item.file }} -e into=HOST"
        quiet: true
      loop: "{{ chosen }}"
      loop_control: {label: "{{ item.file }}"}

    - name: Check that no archive has changed since it was saved
      ansible.builtin.stat:
        path: "{{ playbook_dir }}/{{ item[0] }}"
        checksum_algorithm: sha256
      register: found
      failed_when: found.stat.checksum | default('') != item[1]
      loop: >-
        {{ chosen | map(attribute='file') | zip(chosen | map(attribute='sha256')) | list
        + chosen | map(attribute='index') | zip(chosen | map(attribute='index_sha256')) | list }}
      loop_control: {label: "{{ item[0] }}"}

- name: Restore the files
  hosts: "{{ [into] if into is defined else hostvars.localhost.chosen | default([]) | map(attribute='target') | list or ['!all'] }}"
  gather_facts: false
  become: true
  vars:
    archives: "{{ hostvars.localhost.chosen if into is defined else hostvars.localhost.chosen | selectattr('target', 'eq', inventory_hostname) | list }}"
  tasks:
    - name: Unpack the archives
      when: not ansible_check_mode
      block:
        - name: Find Python
          ansible.builtin.setup:
            gather_subset: ["!all", "!min", python]

        - name: Make a private folder for the archives
          ansible.builtin.tempfile:
            state: directory
            path: /var/tmp
          register: upload

        - name: Upload the archives and their indexes
          ansible.builtin.copy:
            src: "{{ playbook_dir }}/{{ item }}"
            dest: "{{ upload.path }}/{{ item }}"
            mode: "0600"
          loop: "{{ ['restore.pyz', 'rescue.json'] + archives | map(attribute='file') | list + archives | map(attribute='index') | list }}"

        - name: Put the files back
          ansible.builtin.command:
            argv:
              - "{{ ansible_facts.python.executable }}"
              - -Xutf8
              - "{{ upload.path }}/restore.pyz"
              - "{{ upload.path }}/{{ item }}"
              - "{{ 'overwrite' if overwrite | default(false) | bool else '-' }}"
              - "{{ 'require_mounts' if require_mounts | default(true) | bool else '-' }}"
          register: unpacked
          changed_when: unpacked.rc != 0 or (unpacked.stdout | from_json).restored > 0
          loop: "{{ archives | map(attribute='file') | list }}"

        - name: Say what was left out on purpose
          ansible.builtin.debug:
            msg: "{{ (result.stdout | from_json).notes }}"
          loop: "{{ unpacked.results }}"
          loop_control: {loop_var: result, label: "{{ result.item }}"}

        - name: Say what was not restored
          ansible.builtin.fail:
            msg: "{{ missing }}"
          vars:
            missing: "{{ unpacked.results | map(attribute='stdout') | map('from_json') | map(attribute='not_restored') | flatten + hostvars.localhost.not_saved }}"
          when: missing | length > 0
      always:
        - name: Remove the uploaded archives
          ansible.builtin.file:
            path: "{{ upload.path }}"
            state: absent
          when: upload.path is defined
