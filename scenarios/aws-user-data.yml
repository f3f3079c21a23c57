# The same edit is a replacement or an update, depending on the provider version. To see
# both, pass --provider aws@4.1.0 --provider aws@4.2.0. moto runs no operating system, so
# this scenario checks plans, state and instance ids, but no files.
format: 1
title: New user_data replaces an instance up to provider 4.1.0, and not after
terraform: lab:instance
providers: {aws: "4.2.0"}
steps:
  - apply: {id: before}
  - plan:
      title: "The control: without an edit, nothing changes"
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: >-
          The control: a plan before any edit.
        ja: 対照実験として、何も編集していない状態で plan を実行します。
  - edit:
      id: cause
      block: aws_instance.web
      add: 'user_data = "#!/bin/sh\necho hello\n"'
      lesson:
        en: >-
          Add a short script as user_data. Like an upload on a container, it is meant for the moment
          of creation.
        ja: |-
          短いスクリプトを user_data に指定します。
          コンテナの upload と同じく、作成時の初期化に使う仕組みです。
  - apply:
      cases:
        - when: {aws: "<4.2.0"}
          expect:
            summary: {add: 1, change: 0, destroy: 1}
            resources:
              aws_instance.web: {action: replace, because: [user_data]}
        - when: {aws: ">=4.2.0"}
          expect:
            summary: {add: 0, change: 1, destroy: 0}
            resources:
              aws_instance.web: {action: update, because: [user_data]}
      predict: aws_instance.web
  - state:
      cases:
        - when: {aws: "<4.2.0"}
          expect:
            outputs: {instance_id: {differs_from: before}}
        - when: {aws: ">=4.2.0"}
          expect:
            outputs: {instance_id: {same_as: before}}
      lesson:
        en: Compare the instance's id with the one from before the edit.
        ja: インスタンスの ID を、編集前のものと比べてみましょう。
lesson:
  title:
    en: What does adding user_data do to an EC2 instance?
    ja: user_data を足すと、EC2 インスタンスはどうなるでしょうか
  intro:
    en: >-
      You add a boot script to an existing instance. The real AWS provider, 4.2.0 unless you chose
      another, talks to moto, an imitation of AWS. moto runs no operating system, so you will look
      at plans and ids only.
    ja: |-
      既存のインスタンスに、起動スクリプトを追加します。
      AWS プロバイダーは本物（既定では 4.2.0）で、接続先は AWS を模した moto です。
      moto では OS が動かないため、plan と ID で結果を確かめます。
  takeaway:
    en: >-
      Up to provider 4.1.0 this edit replaces the instance. From 4.2.0 it is an update, and the id
      stays; but by default user_data runs at the first boot only, so the new script does not run.
      Pin the provider's version, and read the plan with care after an upgrade.
    ja: |-
      同じ編集でも、プロバイダーが 4.1.0 までなら再作成、4.2.0 からはその場で更新になります。
      user_data は通常、初回の起動時にしか動かないため、更新では新しいスクリプトは実行されません。
      プロバイダーのバージョンは固定し、上げたあとの plan は特に注意して読みましょう。
