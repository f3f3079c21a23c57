# prevent_destroy makes Terraform refuse any plan that destroys the host. It does not stop
# anyone from removing the container with Docker.
format: 1
title: prevent_destroy stops Terraform, but not Docker
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply: {id: before}
  - edit:
      block: docker_container.targets
      add: env = ["LOG_LEVEL=debug"]
      lesson:
        en: Add an environment variable to the container.
        ja: コンテナに環境変数を 1 つ足します。
  - plan:
      title: "The control: this would replace the host"
      expect:
        resources:
          docker_container.targets: {action: replace, because: [env]}
      lesson:
        en: >-
          The control: a plan without the protection.
        ja: 対照実験として、保護を付ける前の plan を見ておきます。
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
        en: The first try is an ordinary apply.
        ja: 1 つ目は、ふだんどおりの apply です。
      predict: docker_container.targets
  - destroy:
      expect:
        fails: {matching: cannot be destroyed}
      lesson:
        en: >-
          Terraform refused: a replacement includes a destroy. The second try is terraform destroy.
        ja: 再作成には削除が含まれるため、エラーで止まりました。2 つ目は terraform destroy です。
  - inspect:
      fields:
        Id: {same_as: before}
  - docker:
      action: remove
      lesson:
        en: The container survived both. The third try goes straight to Docker.
        ja: ここまで、コンテナは無事です。3 つ目は、Docker から直接の削除です。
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
      うっかり apply の防止に使いつつ、権限の管理とバックアップも用意しましょう。
