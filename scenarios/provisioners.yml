# Provisioners are not part of the desired state. They run once, when the resource is
# created, and Terraform does not record them in the state.
format: 1
title: Provisioners run at creation only, and editing one plans nothing
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - edit:
      block: docker_container.targets
      add: |
        connection {
          host        = self.ports[0].ip
          port        = self.ports[0].external
          user        = "ansible"
          private_key = tls_private_key.generated.private_key_openssh
        }

        provisioner "file" {
          content     = "sent-by-file"
          destination = "/tmp/sent"
        }

        provisioner "remote-exec" {
          inline = ["echo release-one > /tmp/release"]
        }

        provisioner "local-exec" {
          command = "echo ran-locally >> runs.log"
        }
      lesson:
        en: >-
          Add three provisioners: file sends a file, remote-exec runs a command on the host, and
          local-exec runs one on your machine.
        ja: |-
          3 種類のプロビジョナーを足します。
          file はファイルの転送、remote-exec はホスト上でのコマンド実行、
          local-exec は手元でのコマンド実行です。
  - apply:
  - state:
      title: The state holds nothing of what they did
      text: {lacks: [sent-by-file, release-one, ran-locally]}
      lesson:
        en: All three ran. Search the state for any trace of what they did.
        ja: 3 つとも実行されました。その内容が state に残っているか、探してみます。
  - edit:
      id: cause
      block: docker_container.targets
      nested: provisioner
      containing: remote-exec
      set: inline = ["echo release-two > /tmp/release"]
      lesson:
        en: Change the remote-exec command, from release-one to release-two.
        ja: remote-exec のコマンドを、release-one から release-two に書き換えます。
  - apply:
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      predict: docker_container.targets
  - probe:
      id: edited
      files:
        /tmp/sent: {content: sent-by-file}
        /tmp/release: {contains: release-one}
      lesson:
        en: The code now says release-two. Look at the host.
        ja: コードは release-two になっています。ホストの中を見てみましょう。
      predict: /tmp/release
  - local:
      files:
        runs.log: {content: "ran-locally\n"}
      lesson:
        en: local-exec adds a line to runs.log each time it runs. Count the lines after two applies.
        ja: |-
          local-exec は、動くたびに runs.log に 1 行を追記します。
          2 回 apply したあとの行数を確認します。
  - apply:
      title: "The control: a new host runs them again"
      replace: docker_container.targets["web"]
      lesson:
        en: >-
          The control: replace the host, with the same code.
        ja: 対照実験として、同じコードのままホストを再作成します。
  - probe:
      id: replaced
      files:
        /tmp/release: {contains: release-two}
      lesson:
        en: Look at the same file on the new host.
        ja: 新しいホストで、同じファイルを見てみましょう。
      predict: true
  - local:
      files:
        runs.log: {content: "ran-locally\nran-locally\n"}
lesson:
  title:
    en: When does a provisioner run?
    ja: プロビジョナーは、いつ実行されるのでしょうか
  intro:
    en: >-
      A host is set up by provisioners instead of a playbook. For the next release, you need to
      change one of their commands.
    ja: |-
      Playbook ではなく、プロビジョナーでセットアップしているホストがあります。
      次のリリースに向けて、そのコマンドを 1 つ書き換えることになりました。
  takeaway:
    en: >-
      These provisioners run once, when the resource is created. The state has no record of them, so
      an edit gives Terraform nothing to compare, and waits for the next replacement. Keep them for
      first-time setup, and give what changes to Ansible.
    ja: |-
      これらのプロビジョナーが動くのは、リソースを作るときの一度だけです。
      state に記録がないので、書き換えても差分にならず、次の再作成まで反映されません。
      プロビジョナーは初回の準備だけに使い、あとで変わる設定は Ansible に任せましょう。
