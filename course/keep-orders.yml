format: 1
title: Make the orders outlive their host
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - exercise:
      lesson:
        en: >-
          Change main.tf so that /srv/orders outlives its host. The lab will apply your
          configuration, write an order there, force a replacement, and look for that order.
        ja: |-
          ホストが再作成されても /srv/orders が残るように、main.tf を変更してください。
          採点では、apply のあとに注文を 1 件書き込み、ホストを強制的に再作成してから、
          その注文を探します。
      hints:
        - en: Whatever is on the container's own disk goes with it. Where else could /srv lie?
          ja: |-
            コンテナ自身のディスクにあるものは、コンテナと一緒に消えます。
            ほかに /srv を置ける場所はないでしょうか。
        - en: A docker_volume is a resource of its own. A volume with no name is not.
          ja: |-
            docker_volume はコンテナとは別のリソースです。
            名前のないボリュームは、コンテナと一緒に消えます。
        - en: >-
            Declare resource "docker_volume" "data" with a name. Then give the container a
            volumes block, with volume_name = docker_volume.data.name and container_path = "/srv".
          ja: |-
            resource "docker_volume" "data" を name 付きで宣言します。
            次にコンテナへ volumes ブロックを追加し、
            volume_name = docker_volume.data.name と container_path = "/srv" を指定します。
  - apply:
      lesson:
        en: The lab applies your configuration, to create the host and any storage that you added.
        ja: 編集後のコードを apply して、ホストと、追加した保存先を作ります。
  - exec:
      lesson:
        en: An order comes in. It has a number of its own, so no code can write it again.
        ja: 注文が 1 件入りました。番号は毎回変わるので、コードからは作り直せません。
      command: mkdir -p /srv && echo "order $(date +%s%N) paid" >> /srv/orders
  - probe:
      id: before
      lesson:
        en: The order must be on record now, or the last check would prove nothing.
        ja: 再作成の前に、注文が記録されていることを確認します。
      files: &order
        /srv/orders: {matches: '^order \d{19} paid$'}
  - apply:
      lesson:
        en: The host is replaced, which erases everything on the container's own disk.
        ja: ホストを再作成します。コンテナ自身のディスクにあるものは、すべて消えます。
      replace: docker_container.targets["web"]
      expect:
        resources:
          docker_container.targets: {action: replace}
  - probe:
      id: after
      lesson:
        en: Is the order still there? It can be only if it was stored outside the container.
        ja: 注文が残っているか確認します。コンテナの外に保存できていれば、残るはずです。
      files: *order
lesson:
  title:
    en: "Exercise: make the orders outlive their host"
    ja: "演習: ホストが再作成されても注文データを残す"
  intro:
    en: >-
      A shop will write its orders to /srv/orders. No playbook can bring them back, and some day
      the host will be replaced.
    ja: |-
      ネットショップが、注文を /srv/orders に記録する予定です。
      このデータは Playbook では復元できません。
      そして、ホストはいつか必ず再作成されます。
  takeaway:
    en: >-
      Settings can be written again, and data cannot. Give data a home with a lifecycle of its
      own. It still needs a backup, since terraform destroy removes a volume too.
    ja: |-
      設定は作り直せますが、失ったデータは戻りません。
      データは、ホストとはライフサイクルが別の場所に置きましょう。
      ただし terraform destroy はボリュームも消すので、バックアップは別に必要です。
