# A named volume is a separate resource, so it outlives the container. The control is a
# second file on the container's own disk, which is lost.
format: 1
title: A named volume survives a replacement; the rest of the disk does not
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - edit:
      add: |
        resource "docker_volume" "data" {
          name = "data"
        }
      lesson:
        en: Define a named volume.
        ja: まず、名前付きボリュームを定義します。
  - edit:
      id: cause
      block: docker_container.targets
      add: |
        volumes {
          volume_name    = docker_volume.data.name
          container_path = "/srv"
        }
      lesson:
        en: Mount it on the host at /srv.
        ja: それをホストの /srv にマウントします。
  - apply:
  - playbook: {file: "lab:app_conf.yml"}
  - exec:
      command: echo 42 > /srv/orders
      lesson:
        en: >-
          Write some order data to /srv/orders. Ansible's /etc/app.conf, outside the volume, is the
          control.
        ja: |-
          注文データを /srv/orders に書き込みます。
          ボリュームの外にある /etc/app.conf が、対照実験の役目をします。
  - probe:
      id: before
      files: {/etc/app.conf: present, /srv/orders: present}
  - edit:
      block: docker_container.targets
      add: |
        upload {
          file    = "/etc/init_marker"
          content = "init_version=v1\n"
        }
      lesson:
        en: Add an upload, an edit that replaces the container.
        ja: upload を足して、コンテナの再作成を起こします。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, because: [upload]}
          docker_volume.data: {action: none}
      lesson:
        en: Apply, and this time watch the volume.
        ja: apply します。今回は、ボリュームの扱いに注目してください。
      predict: docker_volume.data
  - probe:
      id: after
      files:
        /etc/app.conf: absent
        /srv/orders: {content: "42\n"}
      lesson:
        en: Look for both files on the new host.
        ja: 新しいホストで、2 つのファイルを見てみましょう。
      predict: /etc/app.conf
lesson:
  title:
    en: What difference does a volume make in a replacement?
    ja: ボリュームがあると、再作成の結果は変わるでしょうか
  intro:
    en: >-
      Your host holds settings that Ansible can write again, and order data that nobody can. You put
      the data on a named volume, and test a replacement.
    ja: |-
      ホストには、Ansible で入れ直せる設定と、消えたら戻せない注文データがあります。
      データを名前付きボリュームに置いたうえで、再作成を試してみましょう。
  takeaway:
    en: >-
      A named volume is a resource of its own, so it outlives the container. It protects only what
      is under its mount point. Keep data that you cannot rebuild on a volume, and let the playbook
      restore the settings.
    ja: |-
      名前付きボリュームは独立したリソースなので、コンテナを再作成しても残ります。
      ただし、守られるのはマウント先の下にあるものだけです。
      作り直せないデータはボリュームに置き、設定は Playbook で戻せるようにしましょう。
