# An instance gets its SSH key at its first boot. A new key pair with the same name
# changes none of the instance's arguments, so the instance keeps the old key. moto runs
# no operating system, so this scenario checks plans, state and instance ids, but no
# files.
format: 1
title: replace_triggered_by makes a new key pair replace its instance
terraform: lab:instance
steps:
  - edit:
      add: |
        resource "tls_private_key" "deploy" {
          algorithm = "RSA"
        }

        resource "aws_key_pair" "deploy" {
          key_name   = "deploy"
          public_key = tls_private_key.deploy.public_key_openssh
        }
      lesson:
        en: Define a key, and a key pair named deploy.
        ja: 鍵と、deploy という名前のキーペアを定義します。
  - edit:
      block: aws_instance.web
      add: key_name = aws_key_pair.deploy.key_name
      lesson:
        en: Have the instance use that key pair.
        ja: インスタンスで、そのキーペアを使うようにします。
  - apply: {id: before}
  - plan:
      title: "The control: the key pair goes alone"
      replace: aws_key_pair.deploy
      expect:
        summary: {add: 1, change: 0, destroy: 1}
        resources:
          aws_instance.web: {action: none}
      lesson:
        en: >-
          The control: plan a replacement of the key pair, and watch the instance that refers to it.
        ja: |-
          対照実験として、キーペアを再作成する plan を実行します。
          参照しているインスタンスの扱いに注目してください。
      predict: true
  - edit:
      id: cause
      block: aws_instance.web
      add: |
        lifecycle {
          replace_triggered_by = [aws_key_pair.deploy]
        }
      lesson:
        en: The key pair would go alone. Name it in the instance's replace_triggered_by.
        ja: |-
          再作成されるのは、キーペアだけでした。
          インスタンスの replace_triggered_by に、キーペアを指定します。
  - apply:
      replace: aws_key_pair.deploy
      expect:
        summary: {add: 2, change: 0, destroy: 2}
        resources:
          aws_instance.web: {action: replace, reason: triggered}
      lesson:
        en: Now replace the key pair for real.
        ja: 今度は、実際にキーペアを再作成します。
      predict: true
  - state:
      outputs: {instance_id: {differs_from: before}}
      lesson:
        en: Compare the instance's id with the first one.
        ja: インスタンスの ID を、最初のものと比べてみましょう。
lesson:
  title:
    en: Does an instance follow its key pair?
    ja: キーペアを作り直すと、インスタンスはどうなるでしょうか
  intro:
    en: >-
      You are rehearsing a key rotation, in which the key pair is made again under the same name.
      AWS is imitated here by moto, which runs no operating system, so you will look at plans and
      ids only.
    ja: |-
      鍵の交換に備えて、キーペアを同じ名前で作り直す手順を試します。
      接続先は AWS を模した moto です。
      OS は動かないため、plan と ID で結果を確かめます。
  takeaway:
    en: >-
      The instance refers to its key pair by name, and the name did not change. It takes its key at
      the first boot, so it would keep the old one. replace_triggered_by replaces it along with the
      key pair; plan a playbook run for the new instance.
    ja: |-
      インスタンスはキーペアを名前で参照しているため、同じ名前で作り直しても差分が出ません。
      鍵が入るのは初回の起動時なので、そのままでは古い鍵が残ります。
      replace_triggered_by で一緒に再作成し、新しいインスタンスには Playbook を流し直しましょう。
