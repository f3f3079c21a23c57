# The apt module needs python3-apt, which the node image lacks, so this calls apt-get. Without
# app_version, it does what `state: present` does: any installed version will do.
- name: Install lab-app from the run's own repository
  hosts: target_nodes:!repo
  become: true
  gather_facts: false
  vars:
    # Leave out Debian's repositories, so that nothing is downloaded from outside the run.
    apt_get: apt-get --yes -o Dir::Etc::SourceParts=/dev/null -o Acquire::http::Proxy=DIRECT
    wanted: >-
      {{ '--allow-downgrades lab-app=' ~ app_version if app_version is defined
         else '--no-upgrade lab-app' }}
  tasks:
    - name: Install lab-app
      ansible.builtin.shell: |
        set -e
        echo 'deb [trusted=yes] http://repo/ ./' > /etc/apt/sources.list
        {{ apt_get }} update
        {{ apt_get }} install {{ wanted }}
      environment: {LC_ALL: C}
      register: installation
      changed_when: "'Setting up lab-app' in installation.stdout"
