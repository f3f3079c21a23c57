# The provider plans some changes as updates and writes them to the state, but never sends
# them to Docker. You can see this only by inspecting the container.
format: 1
title: A healthcheck is reported as applied, and never arrives
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
  - edit:
      id: cause
      block: docker_container.targets
      add: |
        healthcheck {
          test = ["CMD", "true"]
        }
      lesson:
        en: Add a healthcheck block to the container.
        ja: コンテナの定義に、healthcheck ブロックを足します。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: update, because: [healthcheck]}
      predict: true
  - plan:
      title: Terraform believes that all is done
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: The apply reported an update. Plan again, to see if Terraform has anything left to do.
        ja: その場で更新した、と表示されました。やり残しがないか、もう一度 plan で確認します。
  - inspect:
      title: The container has no healthcheck
      fields:
        Config.Healthcheck: absent
      lesson:
        en: For Terraform, the work is done. Now ask Docker.
        ja: Terraform から見れば、作業は完了です。Docker にも問い合わせてみましょう。
      predict: true
  - apply:
      title: "The control: a new container does get it"
      replace: docker_container.targets["web"]
      lesson:
        en: >-
          The healthcheck never reached the container. As the control, replace the host with the
          same code.
        ja: |-
          なんと、コンテナには healthcheck が付いていませんでした。
          対照実験として、同じコードのままホストを再作成します。
  - inspect:
      fields:
        Config.Healthcheck.Test: [CMD, "true"]
      lesson:
        en: Ask Docker again, this time about the new container.
        ja: 新しいコンテナについて、もう一度 Docker に問い合わせます。
lesson:
  title:
    en: How do you know that a change has arrived?
    ja: 変更が反映されたことは、どこで確かめればよいでしょうか
  intro:
    en: >-
      You are asked to add a health check to a running container. You will apply it, and then verify
      it before you report the work as done.
    ja: |-
      稼働中のコンテナに、ヘルスチェックを付けてほしいと頼まれました。
      apply したあと、完了を報告する前に確認まで行いましょう。
  takeaway:
    en: >-
      The provider wrote the healthcheck into the state and never sent it to Docker. So neither a
      successful apply nor an empty plan proves that a change arrived. Check important settings on
      the real thing. Here it took a replacement, which also costs the disk.
    ja: |-
      プロバイダーは healthcheck を state に書いただけで、Docker には送っていませんでした。
      apply が成功しても、plan に差分がなくても、反映された証拠にはなりません。
      大事な設定は、実物を見て確かめましょう。
      今回のように再作成で反映させる場合は、ディスクの中身が消える点にも注意してください。
