# Terraform uploads files only when it creates a container. Adding an upload block
# therefore means a new container, without the files that Ansible wrote.
format: 1
title: An upload block erases what Ansible wrote
terraform: lab:nodes
steps:
  - apply:
      title: Start three hosts
      lesson:
        en: >-
          First, Terraform creates three containers to serve as hosts. It also writes an inventory,
          which tells Ansible how to reach them.
        ja: |-
          まず Terraform で、ホスト役のコンテナを 3 台作ります。
          Ansible の接続先をまとめたインベントリも、一緒に作られます。
  - playbook:
      title: Ansible writes /etc/app.conf
      file: lab:app_conf.yml
      expect: {changed: 1}
      lesson:
        en: >-
          Now Ansible logs in to each host over SSH and writes the application's settings to
          /etc/app.conf.
        ja: |-
          次は Ansible の出番です。
          各ホストに SSH で入り、アプリの設定を /etc/app.conf に書き込みます。
  - probe:
      id: before
      title: The file is there
      files:
        /etc/app.conf: {contains: [environment=production, managed_by=ansible]}
        /etc/init_marker: absent
      lesson:
        en: >-
          Look at the hosts before you change anything. /etc/init_marker is the file that you will
          add, so it should not be there yet.
        ja: |-
          変更を加える前に、ホストの中を見ておきましょう。
          /etc/init_marker はこれから追加するファイルなので、まだないはずです。
  - plan:
      title: "The control: without an edit, nothing changes"
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: >-
          Ansible has changed the hosts, but the Terraform code is as it was. This plan is the
          control: it shows what happens without your edit.
        ja: |-
          Ansible がホストの中を書き換えましたが、Terraform のコードは元のままです。
          この状態で、一度 plan を実行します。
          編集したあとの結果と比べるための、対照実験です。
      predict: true
  - edit:
      title: Add a second upload
      block: docker_container.targets
      add: |
        upload {
          file    = "/etc/init_marker"
          content = "init_version=v1\n"
        }
      lesson:
        en: >-
          The plan was empty, so whatever comes next is due to this edit. Add an upload block that
          puts a one-line file on each host.
        ja: |-
          差分は出ませんでした。
          この先で何か起きれば、原因はこれから行う編集だと言えます。
          では、1 行だけのファイルを置く upload ブロックを足します。
  - apply:
      title: A routine apply
      expect:
        summary: {add: 4, change: 0, destroy: 4}
        resources:
          docker_container.targets: {action: replace, because: [upload]}
          local_file.ansible_inventory: {action: replace, because: [content]}
      lesson:
        en: >-
          The edit is one small block, for a file that Ansible does not manage. Apply it as you
          would on any day.
        ja: |-
          足したのは小さなブロック 1 つで、Ansible とは関係のないファイルです。
          いつもどおり apply してみましょう。
      predict: true
  - inspect:
      title: The containers are new
      fields:
        Id: {differs_from: before}
      lesson:
        en: >-
          In a plan, -/+ means destroy, then create. The hosts have the same names as before, so
          compare the containers' ids.
        ja: |-
          plan に出た -/+ は、削除してから作り直す「再作成」の印です。
          ホストの名前は変わっていないので、コンテナの ID を比べてみます。
  - probe:
      id: after
      title: The marker came, and Ansible's file is gone
      files:
        /etc/app.conf: absent
        /etc/init_marker: {content: "init_version=v1\n"}
      lesson:
        en: >-
          The apply succeeded. Now look for both files: the one that you added, and the one that
          Ansible wrote.
        ja: |-
          apply そのものは成功しています。
          今回足したファイルと、Ansible が書いたファイルの両方を見てみましょう。
      predict: /etc/app.conf
  - playbook:
      title: Someone has to run the playbook again
      file: lab:app_conf.yml
      expect: {changed: 1}
      lesson:
        en: >-
          Ansible's file went with the old containers, and Terraform reported no error. Run the same
          playbook again, unchanged.
        ja: |-
          Ansible が書いたファイルは、古いコンテナごと消えてしまいました。
          それでも Terraform はエラーを出しません。
          最初と同じ Playbook を、もう一度流してみます。
      predict: true
  - probe:
      id: repaired
      title: Only now are both files there
      files:
        /etc/app.conf: {contains: [environment=production, managed_by=ansible]}
        /etc/init_marker: {content: "init_version=v1\n"}
      lesson:
        en: >-
          Check both files once more. Nothing started that playbook by itself: someone had to notice
          and run it.
        ja: |-
          最後に、2 つのファイルをもう一度確認します。
          いまの Playbook は自動で動いたわけではなく、人が気づいて流す必要がありました。
lesson:
  title:
    en: What does one more upload block do?
    ja: upload ブロックを 1 つ足すと、何が起きるでしょうか
  intro:
    en: >-
      Terraform builds your hosts, and Ansible configures them. One day you are asked to put one
      more small file on each host, and you add it to the Terraform code.
    ja: |-
      ホストは Terraform で作り、中の設定は Ansible で行う、よくある構成です。
      ある日、各ホストに小さなファイルを 1 つ置いてほしいと頼まれました。
      Terraform のコードに数行足せば、すぐに済みそうです。
  takeaway:
    en: >-
      An upload is copied in only when a container is created, so a new upload needs a new
      container. Terraform knows nothing of Ansible's files, and the plan does not warn of their
      loss. Before you apply, look for -/+ and "forces replacement". After a replacement, run the
      playbook again.
    ja: |-
      upload がファイルを置くのは、コンテナを作るときの一度だけです。
      そのため、upload を足すとコンテナが再作成されます。
      Terraform は Ansible が書いたファイルを知らないので、
      消えることを plan で警告してはくれません。
      apply の前には -/+ と forces replacement の表示を確かめ、
      再作成のあとは Playbook を流し直しましょう。
