# Not every edit causes a replacement. Docker can change the restart policy of a running
# container, so the plan shows an in-place update (~).
format: 1
title: A new restart policy is an update, and the disk stays
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
      lesson:
        en: >-
          Terraform creates one host, named web. It has no restart policy yet, so Docker would leave
          it stopped after a crash.
        ja: |-
          まず Terraform で、web というホストを 1 台作ります。
          再起動ポリシーはまだないので、コンテナが落ちると止まったままになります。
  - playbook:
      file: lab:app_conf.yml
      lesson:
        en: >-
          Ansible writes /etc/app.conf. Look for changed: the host now holds something that only
          this container's disk has.
        ja: |-
          Ansible で /etc/app.conf を書き込みます。結果が changed になることを確認してください。
          このファイルは、いまのコンテナのディスクにしかありません。
  - probe:
      id: before
      files: {/etc/app.conf: present}
      lesson:
        en: >-
          Check that the file is there. The lab also notes the container's id, so that you can tell
          later whether it is still the same container.
        ja: |-
          ファイルがあることを確認します。
          あとで同じコンテナかどうかを見分けられるように、コンテナの ID も控えておきます。
  - plan:
      title: "The control: without an edit, nothing changes"
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: >-
          Plan once before you edit anything, as a control. If it says No changes, whatever the next
          plan shows is due to your edit.
        ja: |-
          対照実験として、編集の前に plan を実行します。
          ここで No changes と出れば、次に出る差分は編集によるものだと言えます。
  - edit:
      id: cause
      block: docker_container.targets
      add: restart = "unless-stopped"
      lesson:
        en: >-
          Add a restart policy to the container. It is one line, in the same block as the upload
          that replaced the hosts in the first lesson.
        ja: |-
          コンテナの定義に、再起動ポリシーを 1 行足します。
          最初のレッスンで upload を足したのと、同じリソースです。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: update, because: [restart]}
      predict: true
      lesson:
        en: >-
          Apply the edit, and look at the symbol in front of the resource in the plan. That symbol
          tells you whether the disk survives.
        ja: |-
          編集した内容を apply します。plan で、リソースの前に付く記号に注目してください。
          ディスクが残るかどうかは、この記号で分かります。
  - inspect:
      title: The same container has the new policy
      fields:
        Id: {same_as: before}
        HostConfig.RestartPolicy.Name: unless-stopped
      lesson:
        en: >-
          Do not take the plan's word for it. Ask Docker for the container's id and its policy, and
          compare the id with the one from before the edit.
        ja: |-
          plan のとおりになったか、Docker に直接問い合わせてみます。
          ポリシーが変わったかどうかと、コンテナの ID を見てください。
      predict: Id
  - probe:
      id: after
      files: {/etc/app.conf: present}
      predict: true
      lesson:
        en: >-
          Finally, look for the file that Ansible wrote. It shows what the edit has cost the
          application.
        ja: |-
          最後に、Ansible が書いたファイルを見てみましょう。
          アプリに影響があったかどうかは、このファイルで分かります。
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
      影響の大きさは、編集した行数では分かりません。
      plan の記号が ~（その場で更新）か -/+（再作成）かを確かめましょう。
