# Terraform cannot know how far a failed provisioner got, so it marks the host as tainted.
# The next apply replaces the host, and erases whatever was put on it in the meantime.
format: 1
title: A failed provisioner taints the host, and the next apply replaces it
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - edit:
      block: docker_container.targets
      add: |
        provisioner "local-exec" {
          command = "exit 1"
        }
      lesson:
        en: Add a provisioner that always fails.
        ja: 必ず失敗するプロビジョナーを足します。
  - apply:
      expect:
        fails: {matching: local-exec provisioner error}
  - state:
      resources:
        docker_container.targets: {tainted: true}
      lesson:
        en: The container was created, and then the apply failed. See how the state records that.
        ja: コンテナができたあとで、apply は失敗しました。state にどう記録されたかを見てみます。
  - edit:
      title: "The control: the same failure, tolerated"
      block: docker_container.targets
      nested: provisioner
      add: on_failure = continue
      lesson:
        en: >-
          The state marks the host as tainted. As the control, keep the failing command and add
          on_failure = continue.
        ja: |-
          ホストには tainted という印が付いています。
          対照実験として、コマンドは変えずに on_failure = continue を足します。
  - apply:
      title: The taint still costs the first host
      expect:
        resources:
          docker_container.targets: {action: replace, reason: tainted}
      lesson:
        en: The code now tolerates the failure. Apply again.
        ja: これで、失敗しても先へ進む設定になりました。もう一度 apply します。
      predict: true
  - state:
      resources:
        docker_container.targets: {tainted: false}
      lesson:
        en: >-
          The mark from the first failure cost that host. The command failed on the new one too, so
          check its mark.
        ja: |-
          最初の失敗で付いた印が残っていたため、再作成されました。
          コマンドは新しいホストでも失敗しているので、印を確認します。
  - plan:
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: Plan once more, with the failing command still in the code.
        ja: 失敗するコマンドを残したまま、もう一度 plan を実行します。
      predict: docker_container.targets
lesson:
  title:
    en: What becomes of a host whose provisioner failed?
    ja: プロビジョナーが失敗したホストは、どうなるでしょうか
  intro:
    en: >-
      A setup command fails just after a host is created. The container is running, so you hope to
      change the code and carry on.
    ja: |-
      ホストを作った直後に、セットアップのコマンドが失敗しました。
      コンテナ自体は動いているので、コードを直してそのまま使いたいところです。
  takeaway:
    en: >-
      Terraform cannot tell how far a failed provisioner got, so it marks the host as tainted and
      replaces it at the next apply. Editing the code does not clear the mark, and any repairs on
      that host are lost. on_failure = continue prevents the mark, so use it only where a failure
      does no harm.
    ja: |-
      失敗した処理がどこまで進んだのか、Terraform にはわかりません。
      そこでホストに tainted の印を付け、次の apply で再作成します。
      コードを直しても印は消えず、そのホストで行った復旧作業も失われます。
      on_failure = continue なら印は付きませんが、失敗しても困らない処理に限って使いましょう。
