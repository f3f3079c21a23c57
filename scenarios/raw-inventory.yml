# What `terraform output` prints is not an inventory. Ansible only warns that it cannot parse the
# file, skips a play that has no hosts, and reports success.
format: 1
title: With terraform output as its inventory, Ansible does nothing and exits with 0
terraform: lab:handoff
steps:
  - apply:
      lesson:
        en: >-
          Create one host, web1. The configuration also has an output, which says where its sshd
          listens. That is what you will hand to Ansible.
        ja: |-
          ホスト web1 を作成します。SSH の接続先は、output にも出力されます。
          あとで、この output を Ansible に渡してみます。
  - playbook:
      title: "The control: the playbook has work to do on this host"
      file: lab:app_conf.yml
      check: true
      expect: {changed: 1}
      lesson:
        en: >-
          The control: try the playbook in check mode with the lab's own inventory. It shows what a
          real run ought to change, and leaves the host as it is.
        ja: |-
          対照実験として、lab が用意したインベントリで、Playbook をチェックモードで試します。
          ホストには手を付けずに、実際に流せば何が変わるのかを確認できます。
  - playbook:
      id: cause
      title: No host matches, and Ansible exits with 0
      file: lab:app_conf.yml
      generated_inventory: {output: "*"}
      expect:
        no_hosts_matched: true
        exit_code: 0
        output: {contains: Unable to parse}
      lesson:
        en: >-
          The output has the host's name and address, so save it in a file and give that to Ansible
          as the inventory. Read the PLAY RECAP, and note the exit code, which is all that CI sees.
        ja: |-
          output にはホスト名も接続先も入っています。そのままファイルに保存して、インベントリとして Ansible に渡してみます。
          PLAY RECAP と終了コードに注目してください。CI が見るのは終了コードだけです。
      predict: true
  - probe:
      title: The host is not configured
      files: {/etc/app.conf: absent}
      lesson:
        en: A pipeline would be green now. Look on the host for the file that the playbook writes.
        ja: パイプラインなら、ここで成功と表示されます。Playbook が書くファイルを、ホスト上で探してみましょう。
      predict: true
  - playbook:
      title: "The first remedy: a check that hosts matched"
      file: lab:require_hosts.yml
      generated_inventory: {output: "*"}
      expect:
        fails: {task: Require hosts in target_nodes, matching: has no host}
        exit_code: 2
      lesson:
        en: >-
          This playbook begins with a play on localhost, which asserts that the group target_nodes
          has a host. Give it the same file, and compare the exit code.
        ja: |-
          今度の Playbook は、最初に localhost のプレイで、target_nodes グループにホストがあることを assert します。
          同じファイルを渡して、終了コードを比べてみましょう。
      predict: true
  - local:
      title: "The second remedy: an inventory from templatefile"
      files:
        inventory.tftpl: {contains: "%{ for host in hosts ~}"}
        inventory.ini: {contains: ["[target_nodes]", web1 ansible_host=127.0.0.1]}
      lesson:
        en: >-
          In main.tf, local_file.inventory renders a template with templatefile. Read the template
          and its result. Look for what the output lacked: the group, the user and the key.
        ja: |-
          main.tf の local_file.inventory は、templatefile でテンプレートを展開しています。
          テンプレートと生成結果を読み、output にはなかったグループ、ユーザー、鍵の指定を探してください。
  - playbook:
      file: lab:require_hosts.yml
      generated_inventory: inventory.ini
      expect: {changed: {web1: 1}, exit_code: 0}
      lesson:
        en: Run the playbook with that inventory. See which hosts the PLAY RECAP lists this time.
        ja: このインベントリで Playbook を流します。今度は PLAY RECAP にどのホストが並ぶかを見てください。
  - probe:
      files: {/etc/app.conf: present}
      lesson:
        en: The exit code is 0, as it was in step 3. Only the host can show the difference.
        ja: 終了コードは、ステップ 3 と同じ 0 です。違いがあるかどうかは、ホストを見て確かめます。
lesson:
  title:
    en: Can terraform output serve as an inventory?
    ja: terraform output は、インベントリの代わりになるでしょうか
  intro:
    en: >-
      Terraform knows where the new host is, and Ansible needs to know. The shortest way seems to
      be to redirect terraform output into a file.
    ja: |-
      Terraform で作ったホストの接続先を、Ansible に伝える必要があります。
      terraform output をファイルにリダイレクトするのが、いちばん手っ取り早そうです。
  takeaway:
    en: >-
      To Ansible, an inventory that it cannot parse and a play without hosts are only warnings.
      Have Terraform write a real inventory with templatefile, and make the playbook fail when its
      group is empty.
    ja: |-
      インベントリを解釈できなくても、プレイの対象ホストが 0 台でも、Ansible は警告を出すだけです。
      インベントリは templatefile で正しい形式に生成し、グループが空なら Playbook が失敗するようにしておきましょう。
