# create_before_destroy creates the new host before it destroys the old one, which works
# only if both can exist at the same time. It copies no files to the new host.
format: 1
title: create_before_destroy needs unique names, and saves no file
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
  - playbook: {file: "lab:app_conf.yml"}
  - probe:
      id: before
      files: {/etc/app.conf: present}
  - edit:
      block: docker_container.targets
      add: env = ["LOG_LEVEL=debug"]
      lesson:
        en: Add an environment variable, an edit that needs a new container.
        ja: 再作成が必要になる変更として、環境変数を 1 つ足します。
  - plan:
      title: "The control: as a rule, the old host goes first"
      expect:
        resources:
          docker_container.targets: {action: replace, order: destroy-first}
      lesson:
        en: >-
          The control: a plan without the rule. Note which comes first, the destroy or the create.
        ja: |-
          対照実験として、ルールを付ける前の plan を見ます。
          削除と作成のどちらが先かに注目してください。
  - edit:
      id: cause
      block: docker_container.targets
      nested: lifecycle
      add: create_before_destroy = true
      lesson:
        en: As a rule, the old host goes first. Add create_before_destroy to turn that round.
        ja: 通常は、古いホストの削除が先です。create_before_destroy を付けて、順番を逆にします。
  - apply:
      title: Two containers cannot share a name
      expect:
        resources:
          docker_container.targets: {action: replace, order: create-first}
        fails: {matching: already in use}
      lesson:
        en: Apply, with nothing else changed. Think of how the apply will end, not only of its plan.
        ja: |-
          ほかは何も変えずに apply します。
          plan の内容だけでなく、最後まで実行した結果を考えてみてください。
      predict: true
  - inspect:
      title: The old container stays
      fields:
        Id: {same_as: before}
        State.Running: true
      lesson:
        en: Docker refused a second container with the same name. Check on the old one.
        ja: 同じ名前のコンテナは 2 つ作れないため、失敗しました。古いコンテナの様子を確認します。
  - local:
      title: But the inventory was destroyed on the way
      files: {inventory.ini: absent}
      lesson:
        en: >-
          The old container is still running. Now look for Ansible's inventory, which Terraform also
          manages.
        ja: |-
          古いコンテナは動き続けています。
          では、同じく Terraform が管理しているインベントリはどうでしょうか。
      predict: true
  - edit:
      block: docker_container.targets
      set: name = "${var.lab_run_id}-${each.key}-v2"
      lesson:
        en: >-
          The inventory was destroyed before the apply failed. Give the new container a name of its
          own, and try again.
        ja: |-
          インベントリは、apply が失敗する前に削除されていました。
          新しいコンテナには別の名前を付けて、やり直します。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, order: create-first}
  - probe:
      id: after
      title: The new host came first, and is as bare as ever
      files: {/etc/app.conf: absent}
      lesson:
        en: This time the new host was up before the old one went. Look for Ansible's file.
        ja: |-
          今度は、新しいホストができてから古いホストが削除されました。
          Ansible が書いたファイルを見てみましょう。
      predict: true
lesson:
  title:
    en: Does creating the new host first make a replacement safe?
    ja: 新しいホストを先に作れば、再作成は安全になるでしょうか
  intro:
    en: >-
      A replacement leaves a gap in which no host is running. You want to close it with
      create_before_destroy.
    ja: |-
      再作成の最中には、ホストが 1 台も動いていない時間ができます。
      これを create_before_destroy でなくしたいと考えました。
  takeaway:
    en: >-
      create_before_destroy changes the order, and copies nothing to the new host. Both hosts must
      be able to exist at once, so they cannot share a name or a fixed port. You still need the
      playbook afterwards. And after a failed apply, check what it had already destroyed.
    ja: |-
      create_before_destroy が変えるのは順番だけで、ホストの中身は引き継がれません。
      また、新旧が同時に存在するので、同じ名前や固定ポートは使えません。
      再作成のあとは、やはり Playbook が必要です。
      apply が途中で失敗したときは、先に消されたものがないかも確かめましょう。
