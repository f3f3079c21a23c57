# Terraform compares the container's settings, and Ansible compares the files inside it.
# An empty plan says nothing about those files.
format: 1
title: Each tool sees only its own half of the drift
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
      lesson:
        en: >-
          Terraform creates one host, and records the container's settings in its state. Those
          settings are what a later plan compares.
        ja: |-
          Terraform でホストを 1 台作ります。
          このとき state に記録されるコンテナの設定が、あとで plan の比較対象になります。
  - playbook:
      file: lab:app_conf.yml
      lesson:
        en: >-
          Ansible writes environment=production to /etc/app.conf. Once it reports changed, the host
          matches the code of both tools.
        ja: |-
          Ansible で、/etc/app.conf に environment=production と書き込みます。
          changed と出れば、ホストはどちらのツールのコードとも一致した状態です。
  - exec:
      id: cause
      title: Someone edits a file by hand
      command: sed -i s/production/debug/ /etc/app.conf
      lesson:
        en: >-
          Someone logs in and switches /etc/app.conf from production to debug. Note where this
          change is: on the disk, inside the container.
        ja: |-
          誰かがホストに入り、/etc/app.conf の production を debug に書き換えました。
          変わったのは、コンテナの中のファイルです。
  - plan:
      title: Terraform sees nothing
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: >-
          Ask Terraform first. A plan reads the real container before it compares, so look for any
          trace of the edit.
        ja: |-
          まずは Terraform で調べます。
          plan は実際のコンテナの状態を読み直しますが、書き換えに気づくでしょうか。
      predict: docker_container.targets
  - playbook:
      title: Ansible sees it
      file: lab:app_conf.yml
      check: true
      expect:
        changed: 1
        diff: {contains: [-environment=debug, +environment=production]}
      lesson:
        en: >-
          Terraform saw nothing. Now run the playbook in check mode, which reports what it would
          change and changes nothing.
        ja: |-
          Terraform は気づきませんでした。
          次は Ansible です。
          チェックモードなら、ホストを変更せずに差分だけを調べられます。
  - exec:
      command: sed -i s/debug/production/ /etc/app.conf
      lesson:
        en: Ansible found the edit. Put the file back before the second test.
        ja: Ansible は書き換えを見つけました。次の実験の前に、ファイルを元に戻しておきます。
  - docker:
      title: Someone changes the restart policy through Docker
      action: update
      restart: always
      lesson:
        en: >-
          This time someone changes the container's restart policy through Docker. That is a setting
          of the container, and no file inside it changes.
        ja: |-
          今度は誰かが、Docker で直接、再起動ポリシーを変えました。
          変わったのはコンテナの設定で、中のファイルはそのままです。
  - playbook:
      title: Ansible sees nothing
      file: lab:app_conf.yml
      check: true
      expect: {changed: 0}
      lesson:
        en: >-
          Ask Ansible first, again in check mode. Think of what the playbook's task looks at, and
          watch for ok or changed.
        ja: |-
          今回は Ansible から、先ほどと同じチェックモードで調べます。
          タスクの結果が ok になるか、changed になるかを見てください。
      predict: true
  - plan:
      title: Terraform sees it
      expect:
        resources:
          docker_container.targets: {action: update, because: [restart]}
      lesson:
        en: Now ask Terraform. The code has not changed, so anything in this plan is drift.
        ja: |-
          続いて、Terraform で調べます。
          コードは変えていないので、差分が出ればそれがドリフトです。
      predict: true
lesson:
  title:
    en: Which tool notices a change made by hand?
    ja: 手作業の変更に気づくのは、どちらのツールでしょうか
  intro:
    en: >-
      During an incident, people change things by hand. Afterwards you want to find those changes,
      with terraform plan and Ansible's check mode.
    ja: |-
      障害対応では、手作業で設定を変えることがよくあります。
      こうしたコードとのずれ（ドリフト）を、plan と Ansible のチェックモードで探してみましょう。
  takeaway:
    en: >-
      Terraform compares the container's settings, and Ansible compares what its tasks manage
      inside. An empty plan says nothing about the disk. To find drift, run both terraform plan and
      ansible-playbook --check --diff regularly.
    ja: |-
      Terraform が見るのはコンテナの設定で、Ansible が見るのはタスクで管理している中身です。
      plan に差分がなくても、ファイルが正しいとは限りません。
      terraform plan と ansible-playbook --check --diff は、両方とも定期的に実行しましょう。
