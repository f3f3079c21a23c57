# Docker publishes ports when it creates a container, and has no API to change them later.
format: 1
title: Another port mapping replaces the hosts
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
  - playbook: {file: "lab:app_conf.yml"}
  - probe:
      id: before
      files: {/etc/app.conf: present}
  - plan:
      title: "The control: without an edit, nothing changes"
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: >-
          The control: a plan before any edit.
        ja: 対照実験として、何も編集していない状態で plan を実行します。
  - edit:
      id: cause
      block: docker_container.targets
      add: |
        ports {
          internal = 8080
          ip       = "127.0.0.1"
        }
      lesson:
        en: Add a ports block for 8080. The SSH port's block stays as it is.
        ja: 8080 番用の ports ブロックを足します。SSH 用のブロックはそのままです。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, because: [ports]}
      predict: true
  - probe:
      id: after
      title: The file went with the old container
      files: {/etc/app.conf: absent}
      lesson:
        en: The edit said nothing about files. Look for the one that Ansible wrote.
        ja: 今回の編集は、ファイルには一切触れていません。Ansible が書いたファイルを見てみましょう。
      predict: true
lesson:
  title:
    en: What does it take to publish one more port?
    ja: 公開ポートを 1 つ増やすと、どうなるでしょうか
  intro:
    en: >-
      The application on a configured host needs port 8080 published. It looks like a small network
      change.
    ja: |-
      設定済みのホストで、アプリ用に 8080 番ポートを公開することになりました。
      見たところ、ネットワークまわりのちょっとした変更です。
  takeaway:
    en: >-
      Docker fixes a container's published ports when it creates it. To change them, Terraform has
      to make a new container, with a fresh disk. Settle the ports early, and follow any change to
      them with a playbook run.
    ja: |-
      Docker の公開ポートはコンテナの作成時に決まり、あとからは変えられません。
      そのため Terraform はコンテナを再作成し、ディスクも初期状態に戻ります。
      ポートは早めに決めておき、変えたときは Playbook を流し直しましょう。
