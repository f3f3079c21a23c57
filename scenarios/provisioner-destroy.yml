# A destroy-time provisioner looks like a good place for a last backup. Terraform skips it
# without a warning under create_before_destroy, for a tainted host, and when the resource
# block is removed. Here the provisioner asks the host for its name, which works only
# while the host is running.
format: 1
title: A destroy-time provisioner is skipped in silence, in three cases
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - edit:
      block: docker_container.targets
      add: |
        provisioner "local-exec" {
          when    = destroy
          command = <<-SH
            ssh -F /dev/null -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null \
              -i id_ed25519 -p ${self.ports[0].external} ansible@127.0.0.1 hostname >> goodbye.log
          SH
        }
      lesson:
        en: >-
          This provisioner stands in for a backup. It asks the host for its name over SSH, and adds
          the answer to goodbye.log as one line.
        ja: |-
          バックアップの代わりに、SSH でホスト名を取得するプロビジョナーを足します。
          実行されるたびに、goodbye.log が 1 行ずつ増えます。
  - apply:
  - apply:
      replace: docker_container.targets["web"]
      lesson:
        en: >-
          The control: an ordinary replacement.
        ja: まずは対照実験として、ふつうに再作成します。
  - local:
      title: "The control: it runs in a replacement"
      files:
        goodbye.log: {content: "web\n"}
      lesson:
        en: A line in the log means that the provisioner ran while the old host was still up.
        ja: ログに行があれば、古いホストが動いているうちに実行されたということです。
  - edit:
      id: cause
      block: docker_container.targets
      set: |
        lifecycle {
          create_before_destroy = true
          ignore_changes        = [network_mode, log_opts]
        }
      lesson:
        en: >-
          The first test: add create_before_destroy.
        ja: 1 つ目の実験です。create_before_destroy を付けます。
  - edit:
      block: docker_container.targets
      set: name = "${var.lab_run_id}-${each.key}-v2"
      lesson:
        en: Change the name too. That replaces the host, and lets both exist at once.
        ja: 名前も変えて、再作成を起こします。名前が違うので、新旧のホストは同時に存在できます。
  - apply:
  - local:
      title: Skipped under create_before_destroy
      files:
        goodbye.log: {content: "web\n"}
      lesson:
        en: A second host has gone. The log had one line, and has two if the provisioner ran again.
        ja: |-
          これで 2 台目のホストが削除されました。
          プロビジョナーが動いていれば、ログは 1 行から 2 行に増えているはずです。
      predict: true
  - edit:
      block: docker_container.targets
      nested: lifecycle
      remove: create_before_destroy
      lesson:
        en: No new line, and no warning. Take create_before_destroy out again.
        ja: 行は増えず、警告も出ませんでした。create_before_destroy は外しておきます。
  - edit:
      title: Taint the next host
      block: docker_container.targets
      add: provisioner "local-exec" { command = "exit 1" }
      lesson:
        en: >-
          The second test needs a tainted host. Add a provisioner that fails at creation, and
          replace the host.
        ja: |-
          2 つ目の実験には、tainted のホストを使います。
          作成時に失敗するプロビジョナーを足してから、再作成します。
  - apply:
      replace: docker_container.targets["web"]
      expect:
        fails: {matching: exit 1}
  - local:
      title: The healthy host before it did say goodbye
      files:
        goodbye.log: {content: "web\nweb\n"}
      lesson:
        en: >-
          The new host is tainted, as intended. The one before it was healthy, so check that it left
          its line.
        ja: |-
          狙いどおり、新しいホストは tainted になりました。
          その前のホストは正常だったので、ログが増えていることを確認します。
  - edit:
      block: docker_container.targets
      remove: provisioner
      containing: exit 1
      lesson:
        en: Remove the failing provisioner. The destroy-time one stays.
        ja: 失敗するプロビジョナーを取り除きます。削除時のものは残します。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, reason: tainted}
      predict: true
  - local:
      title: Skipped for a tainted host
      files:
        goodbye.log: {content: "web\nweb\n"}
      lesson:
        en: The tainted host has gone. The log had two lines, and has three if the provisioner ran.
        ja: |-
          tainted のホストが削除されました。
          プロビジョナーが動いていれば、ログは 2 行から 3 行に増えているはずです。
      predict: true
  - edit:
      remove: output.lab_hosts
      lesson:
        en: >-
          Skipped again. The third test retires the host: first remove the outputs and the inventory
          that refer to it.
        ja: |-
          今回もスキップされました。
          3 つ目は、ホストを廃止する場合です。
          まず、ホストを参照している output とインベントリを消します。
  - edit: {remove: output.target_nodes_ips}
  - edit: {remove: local_file.ansible_inventory}
  - edit:
      remove: docker_container.targets
      lesson:
        en: Now remove the host's resource block, and the provisioner inside it.
        ja: 続いて、ホストの resource ブロックを、中のプロビジョナーごと消します。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: delete}
  - local:
      title: Skipped when it is removed with its resource
      files:
        goodbye.log: {content: "web\nweb\n"}
      lesson:
        en: The last host has gone. See whether the log has grown beyond two lines.
        ja: 最後のホストも削除されました。ログが 2 行から増えたかどうか、確認しましょう。
lesson:
  title:
    en: Can you trust a destroy-time provisioner with a last backup?
    ja: 削除直前のバックアップを、プロビジョナーに任せられるでしょうか
  intro:
    en: >-
      You want to save something from each host just before it goes. A provisioner with when =
      destroy looks right, so you test it on several ways of losing a host.
    ja: |-
      ホストが消える直前に、データを退避しておきたいとします。
      when = destroy のプロビジョナーが使えそうなので、いろいろな消え方で試してみましょう。
  takeaway:
    en: >-
      The provisioner ran in an ordinary replacement. It was skipped, with no warning, under
      create_before_destroy, for a tainted host, and when the resource left the code. Do not make it
      your only backup. Back up in a step of its own, before the apply.
    ja: |-
      通常の再作成では、プロビジョナーは実行されました。
      しかし、create_before_destroy があるとき、ホストが tainted のとき、
      リソースの定義ごと消したときは、警告もなくスキップされました。
      これだけに頼らず、バックアップは apply の前に別の手順で取りましょう。
