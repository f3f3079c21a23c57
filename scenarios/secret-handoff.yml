# `sensitive` changes only what Terraform prints. The value is stored in the state as it is, and
# Ansible does not know that it is a secret. Both passwords here are made up.
format: 1
title: A sensitive value is hidden in the plan, but not in the state or in Ansible's diff
terraform: lab:handoff
requires: {terraform: ">=1.11"}
made_up_secrets: [made-up-walrus-41, made-up-heron-73]
steps:
  - edit:
      add: |
        variable "db_password" {
          default   = "made-up-walrus-41"
          sensitive = true
        }
      lesson:
        en: >-
          Declare a password, and mark it sensitive. This one is made up, so the lab will show it
          wherever it turns up. A real one would come from TF_VAR_db_password, and not from a default.
        ja: |-
          パスワードの変数を宣言し、sensitive を付けます。架空の値なので、このレッスンではマスクせずに表示します。
          本物のパスワードは default に書かず、TF_VAR_db_password などで渡してください。
  - apply:
      lesson:
        en: >-
          Create one host, web1. Nothing uses the password yet, so the state that this apply writes
          can serve as the control.
        ja: |-
          ホスト web1 を作成します。
          パスワードはまだどこでも使っていないので、このときの state が比較の基準になります。
  - state:
      title: "The control: the state does not have the password yet"
      text: {lacks: made-up-walrus-41}
      lesson:
        en: "The control: search the state file for the password, before it is handed to anyone."
        ja: 対照実験として、パスワードを受け渡す前の state ファイルを検索しておきます。
  - edit:
      id: cause
      title: Hand the password over in a sensitive output
      add: |
        output "db_password" {
          value     = var.db_password
          sensitive = true
        }
      lesson:
        en: Ansible needs the password, so add an output. Terraform insists that it is sensitive too.
        ja: Ansible に渡すため、output を追加します。こちらにも sensitive を付けないと、Terraform はエラーにします。
  - apply:
      title: The plan hides it
      expect:
        text: {matches: 'db_password += \(sensitive value\)', lacks: made-up-walrus-41}
      lesson:
        en: Apply, and look at how the plan shows the new output. This is what a reviewer would see.
        ja: apply して、新しい output が plan にどう表示されるかを見ます。レビューで目にするのは、この表示です。
  - local:
      title: The state has it in clear
      files:
        terraform.tfstate: {contains: made-up-walrus-41}
      lesson:
        en: Now search the state file again, as anyone who can read your backend could.
        ja: state ファイルをもう一度検索します。バックエンドを読める人なら、誰でもできる操作です。
      predict: true
  - playbook:
      title: So has Ansible's diff
      file: lab:db_password.yml
      generated_inventory: inventory.ini
      output_vars: {db_password: db_password}
      check: true
      expect:
        diff: {contains: +password=made-up-walrus-41}
      lesson:
        en: >-
          Pass the output to a playbook that writes it into a file. Preview the change with --check
          --diff, as a CI job often does, and read what would end up in the job's log.
        ja: |-
          output を、パスワードをファイルに書く Playbook に渡します。
          CI でよくやるように --check --diff で変更を確認し、ジョブのログに何が残るかを読んでください。
  - playbook:
      title: "The remedy for Ansible: no_log"
      file: lab:db_password_no_log.yml
      generated_inventory: inventory.ini
      output_vars: {db_password: db_password}
      diff: true
      expect:
        changed: 1
        output: {lacks: made-up-walrus-41}
      lesson:
        en: "The same task now has no_log: true. Run it with --diff, and look for the password again."
        ja: "同じタスクに no_log: true を付けました。--diff 付きで実行し、もう一度パスワードを探してください。"
  - edit:
      remove: output.db_password
      lesson:
        en: That leaves the state. An output of the root module is always stored there, so remove it.
        ja: 残るは state です。ルートモジュールの output は必ず state に保存されるので、削除します。
  - edit:
      title: "The remedy for Terraform: an ephemeral value"
      block: variable.db_password
      add: ephemeral = true
      lesson:
        en: Make the variable ephemeral. Terraform then refuses any use of it that would be stored.
        ja: 変数を ephemeral にします。値が保存されてしまう使い方は、Terraform がエラーにするようになります。
  - edit:
      block: variable.db_password
      set: default = "made-up-heron-73"
      lesson:
        en: Change the password too. Backups of the state and old logs still have the first one.
        ja: パスワード自体も変更します。最初の値は、state のバックアップや過去のログに残っているからです。
  - write:
      file: deliver.yml
      content: |
        - hosts: target_nodes
          become: true
          gather_facts: false
          tasks:
            - name: Write /etc/db.conf
              ansible.builtin.copy:
                dest: /etc/db.conf
                content: "password={{ lookup('env', 'DB_PASSWORD') }}\n"
                mode: "0600"
              no_log: true
      lesson:
        en: This playbook reads the password from its environment, so no file or output carries it.
        ja: この Playbook は、パスワードを環境変数から読みます。受け渡しにファイルも output も使いません。
  - edit:
      add: |
        resource "terraform_data" "deliver" {
          triggers_replace = docker_container.web.id

          provisioner "local-exec" {
            command     = "ansible-playbook -i ${local_file.inventory.filename} deliver.yml"
            environment = { DB_PASSWORD = var.db_password }
          }
        }
      lesson:
        en: A provisioner may use an ephemeral value, because its arguments are never stored.
        ja: プロビジョナーの引数は保存されないので、ephemeral な値を使えます。
  - apply:
      expect:
        text: {lacks: made-up-heron-73}
      lesson:
        en: Apply. Terraform runs the playbook itself. Look at what it shows of Ansible's output.
        ja: apply すると、Terraform が Playbook を実行します。Ansible の出力がどう表示されるかを見てください。
  - probe:
      title: The host has the new password
      files:
        /etc/db.conf: {contains: made-up-heron-73}
      lesson:
        en: First, check that the new password has reached the host.
        ja: まず、新しいパスワードがホストに届いたかを確認します。
  - local:
      title: The state has neither password
      files:
        terraform.tfstate: {lacks: [made-up-heron-73, made-up-walrus-41]}
      lesson:
        en: The password has passed through Terraform again. Search the state file one last time.
        ja: 今回も、パスワードは Terraform を経由しました。最後にもう一度、state ファイルを検索します。
      predict: true
lesson:
  title:
    en: What does sensitive protect?
    ja: sensitive は、何を守ってくれるのでしょうか
  intro:
    en: >-
      Terraform has a database password, and Ansible must write it on a host. You follow the
      password on its way, and look for it in the plan, the state and Ansible's output.
    ja: |-
      Terraform が持っているデータベースのパスワードを、Ansible でホストに書き込みます。
      その経路をたどりながら、plan、state、Ansible の出力のどこにパスワードが現れるかを調べます。
  takeaway:
    en: >-
      sensitive hides a value on Terraform's screen, and nowhere else. Put no_log on each task that
      handles a secret. To keep a secret out of the state, make it ephemeral, or let Ansible fetch it
      without Terraform.
    ja: |-
      sensitive が隠すのは、Terraform の画面表示だけです。
      秘密の値を扱うタスクには、no_log を付けましょう。
      state に残したくない値は ephemeral にするか、Terraform を通さず Ansible に直接取得させます。
