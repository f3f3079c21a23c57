# prevent_destroy makes Terraform refuse any plan that destroys the host. It does not stop
# anyone from removing the container with Docker.
format: 1
title: prevent_destroy stops Terraform, but not Docker
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
      id: before
      lesson:
        en: >-
          Terraform creates the host that must not be lost. The lab notes its container's id, to
          tell later whether it has survived.
        ja: |-
          まず、失いたくないホストを Terraform で作ります。
          無事かどうかをあとで確かめられるように、コンテナの ID を控えておきます。
  - edit:
      block: docker_container.targets
      add: env = ["LOG_LEVEL=debug"]
      lesson:
        en: >-
          Add an environment variable to the container. It stands for any edit that looks harmless
          in a review.
        ja: |-
          コンテナに環境変数を 1 つ足します。
          レビューでは見過ごされそうな、何気ない変更です。
  - plan:
      title: "The control: this would replace the host"
      expect:
        resources:
          docker_container.targets: {action: replace, because: [env]}
      lesson:
        en: >-
          Plan without the protection, as a control. Look for -/+, which shows that there is
          something to protect the host from.
        ja: |-
          対照実験として、保護を付ける前の plan を見ておきます。
          -/+ が出れば、この変更でホストが失われるということです。
  - edit:
      id: cause
      block: docker_container.targets
      nested: lifecycle
      add: prevent_destroy = true
      lesson:
        en: That would replace the host. Keep the edit, and add prevent_destroy.
        ja: このままでは再作成されます。環境変数は残したまま、prevent_destroy を付けます。
  - apply:
      expect:
        fails: {matching: cannot be destroyed}
      lesson:
        en: >-
          The first try is an ordinary apply. Nobody asks for a destroy here, so watch whether the
          protection has anything to say.
        ja: |-
          1 つ目は、ふだんどおりの apply です。
          削除を指示したわけではありませんが、保護は働くでしょうか。
      predict: docker_container.targets
  - destroy:
      expect:
        fails: {matching: cannot be destroyed}
      lesson:
        en: >-
          Terraform refused, because a replacement includes a destroy. The second try is terraform
          destroy. Compare its error with the last one.
        ja: |-
          再作成には削除が含まれるため、エラーで止まりました。
          2 つ目は terraform destroy です。先ほどのエラーと見比べてください。
  - inspect:
      fields:
        Id: {same_as: before}
      lesson:
        en: >-
          An error does not prove that nothing happened. Ask Docker for the container's id, and
          compare it with the one from the start.
        ja: |-
          エラーが出たからといって、何も起きていないとは限りません。
          コンテナの ID が最初と同じかどうか、Docker に問い合わせます。
  - docker:
      action: remove
      lesson:
        en: >-
          The container survived both. The third try goes straight to Docker, which does not read
          Terraform's code. See whether anything stops it.
        ja: |-
          ここまで、コンテナは無事です。3 つ目は、Docker で直接削除します。
          Terraform を通さない操作も、止めてもらえるでしょうか。
  - plan:
      title: The host is gone all the same
      expect:
        resources:
          docker_container.targets: {action: create}
      lesson:
        en: prevent_destroy is still in the code. See what Terraform plans now.
        ja: コードには prevent_destroy が付いたままです。この状態で plan を実行してみましょう。
      predict: true
lesson:
  title:
    en: How far does prevent_destroy protect a host?
    ja: prevent_destroy は、どこまでホストを守れるでしょうか
  intro:
    en: >-
      One host must not be lost. You give it prevent_destroy, and try three things that could remove
      it.
    ja: |-
      絶対に失いたくないホストが 1 台あります。
      prevent_destroy を付けたうえで、ホストが消えかねない操作を 3 つ試してみましょう。
  takeaway:
    en: >-
      prevent_destroy makes Terraform refuse a plan that destroys the host, and a replacement is
      such a plan. It is no lock on the container: Docker knows nothing of it. Use it to catch a
      careless apply, and also limit access to Docker and keep backups.
    ja: |-
      prevent_destroy があると、Terraform はホストの削除を含む plan を拒否します。
      再作成も、削除を伴うので対象です。
      ただし、止められるのは Terraform の操作だけで、Docker には効きません。
      apply での事故を防ぐ手段と割り切り、権限の管理とバックアップも欠かさないでください。
