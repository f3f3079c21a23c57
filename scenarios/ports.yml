# Docker publishes ports when it creates a container, and has no API to change them later.
format: 1
title: Another port mapping replaces the hosts
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
      lesson:
        en: Terraform creates one host. It publishes only the port for SSH, which Ansible needs.
        ja: |-
          Terraform でホストを 1 台作ります。
          いま公開しているのは、Ansible が使う SSH のポートだけです。
  - playbook:
      file: lab:app_conf.yml
      lesson:
        en: Ansible writes /etc/app.conf, and reports changed. Now the host has something to lose.
        ja: |-
          Ansible で /etc/app.conf を書き込みます。
          changed と出れば、消えては困る設定がホストに入ったことになります。
  - probe:
      id: before
      files: {/etc/app.conf: present}
      lesson:
        en: >-
          Check that the file is there now. If it is missing later, you will know that it was lost,
          and not that it was never written.
        ja: |-
          ファイルがあることを、先に確認しておきます。
          あとで見つからなかったときに、「消えた」のか「もともとなかった」のかを区別するためです。
  - plan:
      title: "The control: without an edit, nothing changes"
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: >-
          Plan before the edit, as a control. Look for No changes, which rules out any other cause
          for what follows.
        ja: |-
          対照実験として、編集の前に plan を実行します。
          No changes と出れば、この先の差分の原因を編集だけに絞れます。
  - edit:
      id: cause
      block: docker_container.targets
      add: |
        ports {
          internal = 8080
          ip       = "127.0.0.1"
        }
      lesson:
        en: >-
          Add a ports block for 8080. Note that the SSH port's block stays as it is, so this edit
          only adds something.
        ja: |-
          8080 番用の ports ブロックを足します。
          SSH 用のブロックには触らないので、既存の設定は何も変えていません。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, because: [ports]}
      predict: true
      lesson:
        en: >-
          Apply the edit. Ask yourself whether Docker can do this to a running container, and then
          look in the plan for the line that decides it.
        ja: |-
          apply します。稼働中のコンテナに、Docker はポートを追加できるでしょうか。
          plan では、ports の行に注目してください。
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
