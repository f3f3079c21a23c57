# To make a provisioner run again, put it in a separate resource that is replaced when its
# input changes.
format: 1
title: terraform_data runs its provisioner again when a file changes
requires: {terraform: ">=1.4"}
terraform: lab:script
steps:
  - apply:
      lesson:
        en: The first apply runs the script, which adds the line "one" to setup.log.
        ja: 最初の apply でスクリプトが動き、setup.log に one という行を追記します。
  - apply:
      title: "The control: the same script does not run twice"
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: >-
          The control: apply again, with the script unchanged.
        ja: 対照実験として、スクリプトは変えずにもう一度 apply します。
      predict: terraform_data.setup
  - local:
      files:
        setup.log: {content: "one\n"}
  - write:
      id: cause
      file: setup.sh
      content: |
        echo two >> setup.log
      lesson:
        en: Change the script to add "two". The Terraform code stays as it is.
        ja: two と追記するように、スクリプトを書き換えます。Terraform のコードには触りません。
  - apply:
      expect:
        resources:
          terraform_data.setup: {action: replace, because: [triggers_replace]}
      predict: true
  - local:
      files:
        setup.log: {content: "one\ntwo\n"}
      lesson:
        en: See what the three applies have left in the log.
        ja: 3 回の apply でログに何が残ったか、見てみましょう。
lesson:
  title:
    en: What makes a setup script run again?
    ja: セットアップスクリプトは、どんなときに再実行されるでしょうか
  intro:
    en: >-
      A terraform_data runs setup.sh on your machine, with the script's hash in triggers_replace.
      You want to know which applies will run it.
    ja: |-
      terraform_data から、手元の setup.sh を実行しています。
      triggers_replace に指定してあるのは、スクリプトのハッシュ値です。
      どの apply でスクリプトが動くのか、確かめてみましょう。
  takeaway:
    en: >-
      A new hash replaces the terraform_data, and its provisioner runs because the resource is new.
      Nothing undoes what the earlier run did. Put all of a script's inputs in triggers_replace, and
      make it safe to run again.
    ja: |-
      ハッシュ値が変わると terraform_data が再作成され、プロビジョナーがもう一度動きます。
      ただし、前回の実行結果が取り消されるわけではありません。
      スクリプトの入力はすべて triggers_replace に含め、何度実行しても安全な作りにしておきましょう。
