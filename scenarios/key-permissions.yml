# local_file creates a file with mode 0777, less the umask, unless it is told otherwise. ssh
# ignores a private key that other users can read, so the login fails.
format: 1
title: ssh refuses a private key that local_file wrote
terraform: lab:handoff
steps:
  - apply:
      lesson:
        en: >-
          Create one host, web1. Terraform generates a key pair, and gives the host the public key.
          Keep your eye on the private key, which Ansible needs in a file.
        ja: |-
          ホスト web1 を作成します。Terraform は鍵ペアを生成し、公開鍵をホストに配置します。
          このレッスンで注目するのは、Ansible にファイルで渡す秘密鍵のほうです。
  - playbook:
      title: "The control: the host accepts this key"
      file: lab:app_conf.yml
      generated_inventory: inventory.ini
      check: true
      expect: {changed: 1}
      lesson:
        en: >-
          The control: log in with the key in id_ed25519, in check mode. The rest of the lesson
          uses this same key, and changes only how it is saved.
        ja: |-
          対照実験として、id_ed25519 の鍵でログインし、チェックモードで実行します。
          この後も鍵は同じものを使い、保存のしかただけを変えていきます。
  - edit:
      title: Save the same key with local_file
      add: |
        resource "local_file" "deploy_key" {
          filename = "${path.module}/deploy.pem"
          content  = tls_private_key.login.private_key_openssh
        }
      lesson:
        en: Save the key in the shortest way, with local_file. Note which arguments the block sets.
        ja: いちばん手軽な local_file で鍵を保存します。どの引数を指定しているかを見ておいてください。
  - apply:
      id: cause
      vars: {key_file: deploy.pem}
      lesson:
        en: >-
          Apply, and point the inventory at the new file. Look at the plan: only files on your side
          change, and the host stays as it is.
        ja: |-
          apply して、インベントリが新しいファイルを指すようにします。
          変わるのは手元のファイルだけで、ホストには変更がないことを plan で確認してください。
  - playbook:
      title: ssh ignores the key, and the login fails
      file: lab:app_conf.yml
      generated_inventory: inventory.ini
      expect:
        unreachable: {web1: UNPROTECTED PRIVATE KEY FILE}
        output: {contains: Permission denied}
      lesson:
        en: The host, the user and the key's content are as before. Run the playbook for real.
        ja: ホストもユーザーも、鍵の中身も先ほどと同じです。今度は実際に Playbook を流します。
      predict: true
  - state:
      title: The default mode is 0777
      resources:
        local_file.deploy_key: {attributes: {file_permission: "0777"}}
      lesson:
        en: >-
          The error ends with "Permission denied", which seems to blame the host. But the warning
          above it comes from ssh on your side. Look for the file_permission that you did not set.
          The mode in ssh's warning is that default, less your umask.
        ja: |-
          エラーの最後は「Permission denied」で、ホスト側の問題に見えます。しかし、その上の警告を出しているのは手元の ssh です。
          指定しなかった file_permission がどうなっているかを確認しましょう。
          ssh の警告に出ているのは、このデフォルト値に umask を適用した値です。
  - edit:
      remove: local_file.deploy_key
      lesson:
        en: Remove the block. A chmod by hand would last only until Terraform writes the file again.
        ja: このブロックは削除します。手で chmod しても、Terraform がファイルを作り直せば元に戻ってしまいます。
  - edit:
      title: "The remedy: local_sensitive_file with mode 0600"
      add: |
        resource "local_sensitive_file" "deploy_key" {
          filename        = "${path.module}/deploy.key"
          content         = tls_private_key.login.private_key_openssh
          file_permission = "0600"
        }
      lesson:
        en: >-
          Use local_sensitive_file, which also keeps any content out of the plan, and state the mode.
        ja: 代わりに local_sensitive_file を使い、パーミッションを明示します。このリソースは、中身を plan にも表示しません。
  - apply:
      vars: {key_file: deploy.key}
      lesson:
        en: Apply. The plan deletes the readable file, and leaves the host alone.
        ja: apply します。誰でも読めたファイルは削除され、ホストは変更されません。
  - local:
      files:
        deploy.key: {mode: "0600"}
        deploy.pem: absent
      lesson:
        en: Check the mode on disk, since that is what ssh looks at, and that the old file is gone.
        ja: ssh が見るのは、実際のファイルのパーミッションです。その値と、古いファイルが消えたことを確認します。
  - playbook:
      file: lab:app_conf.yml
      generated_inventory: inventory.ini
      expect: {changed: 1}
      lesson:
        en: Run the playbook once more. The key is the same, so any difference is due to its mode.
        ja: もう一度 Playbook を流します。鍵の中身は同じなので、結果が変われば保存のしかたが原因です。
      predict: true
lesson:
  title:
    en: Does it matter how Terraform saves a private key?
    ja: 秘密鍵は、どう保存しても同じでしょうか
  intro:
    en: >-
      Terraform generates the SSH key for a new host. Ansible needs that key in a file, so Terraform
      writes one.
    ja: |-
      新しいホスト用の SSH 鍵を、Terraform で生成しています。
      Ansible には鍵をファイルで渡す必要があるので、Terraform に書き出させます。
  takeaway:
    en: >-
      By default, local_file lets everyone read the file, and ssh will not use such a key. Write keys
      with local_sensitive_file and file_permission = "0600". The key is still in the state, so
      protect that too.
    ja: |-
      local_file のファイルはデフォルトでは誰でも読めるため、ssh はその鍵を使ってくれません。
      鍵は local_sensitive_file に file_permission = "0600" を付けて書き出しましょう。
      それでも鍵は state に残るので、state の保護も必要です。
