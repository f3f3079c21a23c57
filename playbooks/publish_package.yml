- name: Publish a release of lab-app in an APT repository on the host repo
  hosts: repo
  become: true
  gather_facts: false
  vars:
    release: "1.0"
  tasks:
    - name: Build the package and add it to the index
      ansible.builtin.shell:
        creates: /srv/lab-app_{{ release }}.deb
        chdir: /srv
        cmd: |
          set -e
          umask 022
          tree=$(mktemp -d) deb=lab-app_{{ release }}.deb
          chmod 755 $tree
          mkdir -p $tree/DEBIAN $tree/opt/lab-app
          echo {{ release }} > $tree/opt/lab-app/VERSION
          printf '%s\n' 'Package: lab-app' 'Version: {{ release }}' 'Architecture: all' \
            'Maintainer: lifecycle-lab' 'Description: An example' > $tree/DEBIAN/control
          dpkg-deb --build $tree $deb
          {
            dpkg-deb --field $deb
            echo "Filename: ./$deb"
            echo "Size: $(stat --format=%s $deb)"
            echo "SHA256: $(sha256sum $deb | cut -c-64)"
            echo
          } >> Packages

    - name: Serve the repository
      ansible.builtin.shell:
        creates: /run/repository.pid
        cmd: >-
          start-stop-daemon --start --background --make-pidfile --pidfile /run/repository.pid
          --startas /usr/bin/python3 -- -m http.server --directory /srv 80 &&
          timeout 60 sh -c 'until ss -Hltn sport = :80 | grep -q .; do sleep 0.1; done'
