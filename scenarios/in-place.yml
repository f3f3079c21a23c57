# Not every edit causes a replacement. Docker can change the restart policy of a running
# container, so the plan shows an in-place update (~).
format: 1
title: A new restart policy is an update, and the disk stays
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
  - playbook: {file: "lab:app_conf.yml"}
  - probe:
      id: before
      files: {/etc/app.conf: present}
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
      block: docker_container.targets
      add: restart = "unless-stopped"
      lesson:
        en: Add a restart policy to the container. It is one line.
        ja: コンテナの定義に、再起動ポリシーを 1 行足します。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: update, because: [restart]}
      predict: true
  - inspect:
      title: The same container has the new policy
      fields:
        Id: {same_as: before}
        HostConfig.RestartPolicy.Name: unless-stopped
      lesson:
        en: Ask Docker itself about the container's id and its policy.
        ja: コンテナの ID とポリシーを、Docker に直接問い合わせてみます。
      predict: Id
  - probe:
      id: after
      files: {/etc/app.conf: present}
      predict: true
lesson:
  title:
    en: What does a new restart policy do to a host?
    ja: 再起動ポリシーを変えると、ホストはどうなるでしょうか
  intro:
    en: >-
      You want a container to come back by itself after a crash. The host is already configured, and
      you wonder what the edit will cost.
    ja: |-
      コンテナが落ちても、自動で起動し直すようにしたいとします。
      ホストはすでに設定済みなので、変更の影響が気になるところです。
  takeaway:
    en: >-
      Docker can change the restart policy of a running container, so the provider updates it in
      place. The container and its disk stay. The size of an edit does not tell you its effect: read
      the plan for ~ (update) or -/+ (replace).
    ja: |-
      再起動ポリシーは稼働中でも変えられるので、プロバイダーはその場で更新します。
      コンテナもディスクも、そのまま残ります。
      影響の大きさは、編集した行数ではわかりません。
      plan の記号が ~（その場で更新）か -/+（再作成）かを確かめましょう。
