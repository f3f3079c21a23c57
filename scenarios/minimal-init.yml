# Upload only what Ansible needs in order to connect. Settings that change from day to day
# belong in the playbook.
format: 1
title: A setting in upload replaces the hosts; in Ansible it does not
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - edit:
      title: The setting begins in Terraform
      block: docker_container.targets
      add: |
        upload {
          file    = "/etc/app.conf"
          content = "environment=production\n"
        }
      lesson:
        en: >-
          Terraform goes first: put the setting in an upload block.
        ja: まずは Terraform に持たせます。設定を upload ブロックに書きます。
  - apply:
  - edit:
      id: cause
      block: docker_container.targets
      nested: upload
      containing: /etc/app.conf
      set: content = "environment=staging\n"
      lesson:
        en: Change one word in the uploaded file, from production to staging.
        ja: upload の中身を、production から staging に書き換えます。
  - plan:
      title: There, a new value costs the host
      expect:
        resources:
          docker_container.targets: {action: replace, because: [upload]}
      lesson:
        en: No block was added or removed this time. Plan the change.
        ja: ブロックの数は変えず、中身を書き換えただけです。plan を見てみましょう。
      predict: true
  - edit:
      title: Move the setting to Ansible
      block: docker_container.targets
      remove: upload
      containing: /etc/app.conf
      lesson:
        en: >-
          One word would cost the whole host. Take the setting out of Terraform, and leave only the
          SSH key in upload.
        ja: |-
          単語を 1 つ変えるだけで、ホストごと再作成になってしまいます。
          設定は Terraform から外し、upload には SSH の鍵だけを残します。
  - apply:
      lesson:
        en: Removing an upload is a change to upload too, so the move costs one last replacement.
        ja: upload を外すのも upload の変更なので、移行のときに一度だけ再作成されます。
  - playbook:
      file: "lab:app_conf.yml"
      lesson:
        en: From here on, the playbook writes the file. It starts with production.
        ja: ここからは、Playbook でファイルを管理します。最初の値は production です。
  - probe:
      id: before
      files:
        /etc/app.conf: {contains: environment=production}
  - playbook:
      title: The same change, made by Ansible
      file: lab:app_conf.yml
      vars: {app_environment: staging}
      expect: {changed: 1}
      lesson:
        en: Make the same change to staging, this time with an Ansible variable.
        ja: staging への変更を、今度は Ansible の変数で行います。
      predict: true
  - plan:
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: The file on the host has changed. See what Terraform makes of that.
        ja: ホストのファイルが書き換わりました。Terraform の plan も見てみましょう。
      predict: docker_container.targets
  - inspect:
      title: It is the same container
      fields:
        Id: {same_as: before}
      lesson:
        en: Confirm that it is still the same container, and then that the new value is there.
        ja: 同じコンテナのままか、そして新しい値が入ったかを、順に確認します。
  - probe:
      id: after
      files:
        /etc/app.conf: {contains: environment=staging}
lesson:
  title:
    en: Should a setting live in Terraform or in Ansible?
    ja: 設定は Terraform と Ansible のどちらに持たせるべきでしょうか
  intro:
    en: >-
      Either tool can write /etc/app.conf, and its values change often. You will try the same
      change, from production to staging, both ways.
    ja: |-
      /etc/app.conf はどちらのツールでも配置できますが、中の値はよく変わります。
      production を staging にするという同じ変更を、両方のやり方で試してみましょう。
  takeaway:
    en: >-
      A setting in upload is part of how the container is created, so each new value costs the host.
      Ansible changes the same file on the running host. Upload only what Ansible needs to log in,
      such as the SSH key, and leave the rest to the playbook.
    ja: |-
      upload の中身はコンテナの作成時にしか入らないため、値を変えるたびに再作成されます。
      Ansible なら、ホストを動かしたまま同じファイルを書き換えられます。
      upload は SSH の鍵など接続に必要なものだけにして、残りは Playbook に任せましょう。
