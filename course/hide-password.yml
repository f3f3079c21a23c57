format: 1
title: Keep a password out of the state and out of Ansible's output
terraform: lab:handoff
made_up_secrets: [made-up-otter-58]
steps:
  - edit:
      add: |
        variable "db_password" {
          default   = "made-up-otter-58"
          sensitive = true
        }

        resource "local_sensitive_file" "ansible_vars" {
          filename        = "${path.module}/secrets.json"
          content         = jsonencode({ db_password = var.db_password })
          file_permission = "0600"
        }

        output "database_url" {
          value     = "postgres://app:${var.db_password}@db/app"
          sensitive = true
        }
  - exercise:
      lesson:
        en: >-
          The password must reach /etc/db.conf, and appear neither in the state nor in Ansible's
          output. From now on, CI passes it straight to Ansible, as the variable db_password. The
          lab will apply your configuration, search the state, run db_password.yml with --diff, and
          search what it prints.
        ja: |-
          パスワードを /etc/db.conf に届けつつ、state にも Ansible の出力にも残らないようにしてください。
          今後パスワードは、CI から変数 db_password として Ansible に直接渡されます。
          採点では、apply のあとに state を検索し、
          続いて db_password.yml を --diff 付きで実行して、その出力を検索します。
      hints:
        - en: >-
            In the workspace shell, run terraform apply, and then grep made-up terraform.tfstate.
            Also try ansible-playbook db_password.yml --diff -e db_password=test.
          ja: |-
            ワークスペースで terraform apply してから、grep made-up terraform.tfstate を実行しましょう。
            ansible-playbook db_password.yml --diff -e db_password=test も試してみてください。
        - en: >-
            The state stores every output and every argument of a resource, even of one with
            sensitive in its name. Now that CI passes the password, does Terraform need it at all?
          ja: |-
            output の値もリソースの引数も、すべて state に保存されます。
            名前に sensitive と付くリソースも、例外ではありません。
            CI が渡してくれるのなら、Terraform がパスワードを持つ必要はあるでしょうか。
        - en: >-
            Delete the last three blocks of main.tf: the variable, the file and the output. In
            db_password.yml, add no_log: true to the task.
          ja: |-
            main.tf の末尾にある 3 つのブロック（変数、ファイル、output）を削除します。
            db_password.yml では、タスクに no_log: true を追加します。
  - apply:
      lesson:
        en: The lab applies your configuration, which writes the state.
        ja: 編集後のコードを apply して、state を作ります。
  - state:
      text: {lacks: made-up-otter-58}
      lesson:
        en: Is the password in the state? Anyone who can read the backend would find it there.
        ja: state はバックエンドを読める人全員に見えるので、パスワードがないことを確認します。
  - playbook:
      file: lab:db_password.yml
      generated_inventory: inventory.ini
      vars: {db_password: made-up-otter-58}
      diff: true
      expect:
        output: {lacks: made-up-otter-58}
      lesson:
        en: Your playbook runs with --diff. Whatever it prints would stay in the log of the CI job.
        ja: Playbook を --diff 付きで実行します。ここでの出力は、CI のログに残るものです。
  - probe:
      files:
        /etc/db.conf: {contains: password=made-up-otter-58, mode: "0600"}
      lesson:
        en: Has the password arrived, for root's eyes only? Hiding it must not break the delivery.
        ja: 隠せても、届かなければ意味がありません。/etc/db.conf の中身と権限を確認します。
lesson:
  title:
    en: "Exercise: keep a password out of the state and the log"
    ja: "演習: パスワードを state にもログにも残さない"
  intro:
    en: >-
      An audit has found the database password in Terraform's state and in the log of a CI job,
      although the code marks it as sensitive everywhere. The password in this exercise is made up.
    ja: |-
      監査で、データベースのパスワードが state と CI のログから見つかりました。
      コードでは、どこも sensitive にしてあったはずです。
      なお、この演習のパスワードは架空のものです。
  takeaway:
    en: >-
      The surest way to keep a secret out of the state is never to give it to Terraform. Pass it
      straight to the tool that needs it, and put no_log on the tasks that handle it. A password that
      has leaked must also be changed.
    ja: |-
      秘密の値を state に残さないいちばん確実な方法は、そもそも Terraform に渡さないことです。
      必要とするツールに直接渡し、その値を扱うタスクには no_log を付けましょう。
      すでに漏れたパスワードは、変更も忘れないでください。
