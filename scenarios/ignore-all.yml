# With ignore_changes = all, Terraform still creates and destroys the host, but ignores
# every edit to its arguments in between.
format: 1
title: ignore_changes = all hides every edit
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply: {id: before}
  - edit:
      block: docker_container.targets
      add: |
        env     = ["LOG_LEVEL=debug"]
        restart = "always"
      lesson:
        en: >-
          Make two edits at once: an environment variable and a restart policy.
        ja: 環境変数と再起動ポリシーの 2 つを、まとめて追加します。
  - plan:
      title: "The control: these edits would replace the host"
      expect:
        resources:
          docker_container.targets: {action: replace, because: [env]}
      lesson:
        en: >-
          The control: a plan before you add the rule.
        ja: 対照実験として、all にする前の plan を見ておきます。
      predict: true
  - edit:
      id: cause
      block: docker_container.targets
      nested: lifecycle
      set: ignore_changes = all
      lesson:
        en: >-
          It is env that forces the replacement; the restart policy alone would be an update. Now
          set ignore_changes to all.
        ja: |-
          再作成の原因は env で、再起動ポリシーだけならその場で更新できます。
          では、ignore_changes を all にします。
  - apply:
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      predict: docker_container.targets
  - inspect:
      title: Neither edit has reached the host
      fields:
        Id: {same_as: before}
        Config.Env: {lacks: LOG_LEVEL}
        HostConfig.RestartPolicy.Name: "no"
      lesson:
        en: Ask Docker whether either edit has reached the container.
        ja: どちらか一方でも反映されたのか、Docker で確認します。
lesson:
  title:
    en: What does ignore_changes = all cover?
    ja: ignore_changes = all は、どこまで効くのでしょうか
  intro:
    en: >-
      Your team is tired of surprise replacements. Someone proposes ignore_changes = all for the
      hosts, and you try it on two edits.
    ja: |-
      思わぬ再作成に懲りたチームで、ignore_changes = all にしようという案が出ました。
      2 つの変更を使って、効き方を試してみましょう。
  takeaway:
    en: >-
      With all, Terraform still creates and destroys the host, but acts on no edit to its arguments,
      not even a harmless update. The apply succeeds while code and host move apart. List only the
      attributes that you mean to ignore.
    ja: |-
      all にすると、Terraform はホストの作成と削除はしますが、引数の変更は反映しません。
      その場で更新できる無害な変更も同じです。
      apply は成功するので、気づかないうちにコードと実物がずれていきます。
      無視したい属性だけを、名前で指定しましょう。
