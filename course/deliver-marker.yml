format: 1
title: Deliver the marker without losing app.conf
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
  - playbook: {file: "lab:app_conf.yml"}
  - probe:
      id: before
      files: {/etc/app.conf: present, /etc/init_marker: absent}
  - edit:
      block: docker_container.targets
      add: |
        upload {
          file    = "/etc/init_marker"
          content = "init_version=v1\n"
        }
  - exercise:
      lesson:
        en: >-
          The host must get /etc/init_marker, with the line init_version=v1, and must keep
          /etc/app.conf at every moment. The lab will apply your configuration, look at the
          host, run your playbook, and look again.
        ja: |-
          init_version=v1 と書かれた /etc/init_marker をホストに届けてください。
          ただし、/etc/app.conf が一時的にでも消えてはいけません。
          採点では、apply の直後と Playbook の実行後に、ホストの中を確認します。
      hints:
        - en: Open the workspace shell and run terraform plan. What forces the replacement?
          ja: ワークスペースに入って terraform plan を実行しましょう。再作成の原因はどこでしょうか。
        - en: >-
            An upload can only go into a new container. Which of the two tools can write a file
            on a host that is running?
          ja: |-
            upload が使えるのは、コンテナを作るときだけです。
            動いているホストにファイルを書けるのは、どちらのツールでしょうか。
        - en: >-
            Take the second upload block out of main.tf, and add a copy task for the marker to
            app_conf.yml.
          ja: |-
            main.tf から 2 つ目の upload ブロックを消し、
            マーカーを書く copy タスクを app_conf.yml に追加します。
  - apply:
      lesson:
        en: The lab applies your configuration to the host that is in service.
        ja: 稼働中のホストに対して、編集後のコードを apply します。
  - probe:
      id: after
      lesson:
        en: Is app.conf still there? The playbook has not run yet, so it cannot hide a loss.
        ja: app.conf が残っているか確認します。Playbook で書き直される前に見ておきます。
      files:
        /etc/app.conf: {contains: managed_by=ansible}
  - inspect:
      lesson:
        en: Is it the same container? A new id would mean that the host was replaced.
        ja: コンテナの ID を比べて、再作成されていないことを確認します。
      fields:
        Id: {same_as: before}
  - playbook:
      lesson:
        en: The lab runs your playbook, which is the last chance to deliver the marker.
        ja: 編集後の Playbook を実行します。マーカーを届けるなら、ここが最後の機会です。
      file: lab:app_conf.yml
  - probe:
      lesson:
        en: Are both files there? Keeping the host is only half of the task.
        ja: ホストを守れただけでは不十分です。両方のファイルがあるか確認します。
      files:
        /etc/app.conf: {contains: managed_by=ansible}
        /etc/init_marker: {contains: init_version=v1}
lesson:
  title:
    en: "Exercise: deliver the marker without losing app.conf"
    ja: "演習: app.conf を消さずにマーカーを届ける"
  intro:
    en: >-
      A host is in service, and Ansible has configured it. A colleague has added the upload
      block of the first lesson to main.tf, and nobody has applied it yet.
    ja: |-
      Ansible で設定済みのホストが稼働しています。
      同僚が、最初のレッスンと同じ upload ブロックを main.tf に追加しました。
      まだ誰も apply していません。
  takeaway:
    en: >-
      What goes into a container at its creation can change only with a new container. Let
      Terraform put in just what Ansible needs to log in, and leave the other files to Ansible.
    ja: |-
      作成時に入れたものは、コンテナを作り直さないかぎり変えられません。
      Terraform で入れるのは Ansible のログインに必要なものだけにして、
      残りのファイルは Ansible に任せましょう。
