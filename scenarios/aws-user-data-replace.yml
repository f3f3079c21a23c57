# An instance runs its user_data only at its first boot, so an in-place update changes
# nothing inside it. user_data_replace_on_change makes Terraform create a new instance
# instead. moto runs no operating system, so this scenario checks plans, state and
# instance ids, but no files.
format: 1
title: user_data_replace_on_change brings the replacement back
requires: {aws: ">=4.7.0"}
terraform: lab:instance
steps:
  - apply: {id: before}
  - edit:
      block: aws_instance.web
      add: 'user_data = "#!/bin/sh\necho hello\n"'
      lesson:
        en: Add the script as user_data.
        ja: スクリプトを user_data に指定します。
  - plan:
      title: "The control: without the flag, an update"
      expect:
        summary: {add: 0, change: 1, destroy: 0}
      lesson:
        en: >-
          The control: a plan with the script alone.
        ja: 対照実験として、スクリプトを足しただけの状態で plan を実行します。
      predict: aws_instance.web
  - edit:
      id: cause
      block: aws_instance.web
      add: user_data_replace_on_change = true
      lesson:
        en: >-
          An update would keep the instance, which is past its first boot. Turn on
          user_data_replace_on_change.
        ja: |-
          その場で更新しても、初回の起動はもう済んでいます。
          そこで、user_data_replace_on_change を有効にします。
  - apply:
      expect:
        summary: {add: 1, change: 0, destroy: 1}
        resources:
          aws_instance.web: {action: replace, because: [user_data]}
      predict: true
  - state:
      outputs: {instance_id: {differs_from: before}}
      lesson:
        en: Compare the instance's id with the first one.
        ja: インスタンスの ID を、最初のものと比べてみましょう。
lesson:
  title:
    en: How do you get a new user_data script to run?
    ja: 新しい user_data を実行させるには、どうすればよいでしょうか
  intro:
    en: >-
      By default, an instance runs user_data at its first boot only, and you have a new script for
      an existing one. AWS is imitated here by moto, which runs no operating system, so you will
      look at plans and ids only.
    ja: |-
      user_data は通常、初回の起動時にしか動きませんが、
      既存のインスタンスにスクリプトを足すことになりました。
      接続先は AWS を模した moto です。
      OS は動かないため、plan と ID で結果を確かめます。
  takeaway:
    en: >-
      With user_data_replace_on_change, available from provider 4.7.0, a change of user_data
      replaces the instance. The new one has a first boot, but nothing that Ansible wrote on the old
      root disk. Turn it on only for instances that you can rebuild.
    ja: |-
      user_data_replace_on_change（プロバイダー 4.7.0 以降）を有効にすると、
      user_data の変更でインスタンスが再作成されます。
      初回起動からやり直せる一方で、Ansible がルートディスクに書いた内容は引き継がれません。
      作り直してよいインスタンスに限って使いましょう。
