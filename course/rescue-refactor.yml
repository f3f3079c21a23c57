# Terraform knows an object by its address, and a change from count to for_each changes every
# address. The list is not in alphabetical order, so that moves made by the order of the keys fail.
format: 1
title: Rescue a refactor from count to for_each
terraform: lab:shops
steps:
  - apply:
      lesson:
        en: >-
          Terraform creates a host for each shop in the list ["tokyo", "osaka"], with count. Look at
          the addresses: they end in [0] and [1], and the state knows the hosts by nothing else.
        ja: |-
          リスト ["tokyo", "osaka"] の店舗ごとに、count でホストを 1 台ずつ作ります。
          アドレスの末尾が [0] と [1] になっている点に注目してください。
          Terraform は、このアドレスでコードと実物を対応づけています。
  - exec:
      command: mkdir -p /srv && echo "order paid in $(hostname)" > /srv/orders
      lesson:
        en: >-
          Each shop takes an order, and writes it to /srv/orders. That file is on the host's own
          disk, and no playbook could bring it back.
        ja: |-
          それぞれの店舗に注文が入り、/srv/orders に記録されます。
          このファイルはホスト自身のディスクにしかなく、Playbook では復元できません。
  - probe:
      id: before
      files: {/srv/orders: {contains: order paid}}
      lesson:
        en: Check that both hosts have the file, so that you can tell later whether it survived.
        ja: あとで無事かどうかを比べられるように、2 台ともファイルがあることを確認します。
  - edit:
      remove: docker_container.shop
      lesson:
        en: >-
          With count, taking a shop out of the list would renumber the shops after it. So a
          colleague rewrites the block. This is the old one: note its name and hostname.
        ja: |-
          count のままでは、リストから店舗を 1 つ消すと、後ろの店舗の番号がずれてしまいます。
          そこで同僚が、このブロックを書き直すことにしました。
          まずは古いブロックです。name と hostname の値を見ておいてください。
  - edit:
      id: cause
      add: |
        resource "docker_container" "shop" {
          for_each = toset(var.shops)

          name     = "${var.lab_run_id}-${each.key}"
          hostname = each.key
          image    = docker_image.node.image_id

          # Docker fills in both by itself.
          lifecycle {
            ignore_changes = [network_mode, log_opts]
          }
        }
      lesson:
        en: >-
          The new block uses for_each. Compare it with the old one: each host gets the same name,
          hostname and image as before, so a reviewer sees nothing to worry about.
        ja: |-
          新しいブロックは for_each を使います。古いブロックと見比べてください。
          どのホストも name、hostname、image の値は元のままなので、
          レビューでは問題がなさそうに見えます。
  - plan:
      predict: docker_container.shop[0]
      expect:
        resources:
          docker_container.shop[0]: {action: delete}
          docker_container.shop["tokyo"]: {action: create}
      lesson:
        en: >-
          No setting of a host has changed. Make a plan, and look for docker_container.shop[0],
          which is Tokyo's host. The line below its address gives Terraform's reason.
        ja: |-
          ホストの設定値は何も変わっていません。
          plan を実行して、東京のホストである docker_container.shop[0] を探しましょう。
          アドレスのすぐ下の行に、Terraform がそう判断した理由が出ます。
  - forecast:
      files: {/srv/orders: lost}
      predict: /srv/orders
      lesson:
        en: >-
          The plan also creates two hosts with the same names. Would they have the orders? Ask the
          forecast, and read the cause that it gives, because the cause decides the fix.
        ja: |-
          この plan では、同じ名前のホストが 2 台作られます。注文データは引き継がれるでしょうか。
          lab forecast で調べてみましょう。
          直し方は原因によって違うので、表示される原因もよく読んでください。
  - exercise:
      lesson:
        en: >-
          Rescue the refactor. Keep for_each, with the shops' names as its keys, and change main.tf
          so that no host is destroyed. The lab will apply your configuration, and check that each
          address has its own shop's host, with its orders.
        ja: |-
          このリファクタリングを、データを失わずに完了させてください。
          店舗名をキーにした for_each は残したまま、
          ホストが 1 台も削除されないように main.tf を変更します。
          採点では apply のあとに、各アドレスが正しい店舗のホストを指していることと、
          注文が残っていることを確認します。
      hints:
        - en: >-
            The hosts are as they should be. Only their addresses changed, and Terraform does not
            guess that [0] and ["tokyo"] are one host. Which kind of block tells it so?
          ja: |-
            ホスト自体に問題はなく、変わったのはアドレスだけです。
            [0] と ["tokyo"] が同じホストだとは、Terraform は推測してくれません。
            それを伝えるためのブロックは何でしょうか。
        - en: >-
            Write one moved block for each host, from its old address to its new one. An index is
            the shop's position in var.shops, and not in the plan, which sorts the keys.
          ja: |-
            ホストごとに moved ブロックを書き、from に古いアドレス、to に新しいアドレスを指定します。
            番号は var.shops での並び順です。
            plan はキーをアルファベット順に表示するので、その順番と混同しないでください。
        - en: >-
            Add a moved block with from = docker_container.shop[0] and
            to = docker_container.shop["tokyo"], and a second one from [1] to ["osaka"].
          ja: |-
            from = docker_container.shop[0]、to = docker_container.shop["tokyo"] の moved ブロックを
            追加します。
            同じように、[1] から ["osaka"] への moved ブロックも追加します。
  - apply:
      expect:
        resources:
          docker_container.shop["tokyo"]: {action: none}
          docker_container.shop["osaka"]: {action: none}
      lesson:
        en: Your plan must have both new addresses, and change neither host. Only then is it applied.
        ja: 新しいアドレスが 2 つともあり、ホストに変更がないことを plan で確かめてから apply します。
  - state:
      resources:
        docker_container.shop["tokyo"]: {attributes: {hostname: tokyo}}
        docker_container.shop["osaka"]: {attributes: {hostname: osaka}}
      lesson:
        en: Does each address have its own shop's host? If not, a later edit would hit the other shop.
        ja: |-
          各アドレスが正しい店舗のホストを指しているか確認します。
          取り違えていると、今後の変更が別の店舗に適用されてしまいます。
  - inspect:
      fields:
        Id: {same_as: before}
      lesson:
        en: Are they the same containers? A new one would have the same name, but another id.
        ja: 同じコンテナのままか確認します。作り直されていれば、名前が同じでも ID が変わります。
  - probe:
      id: after
      commands:
        grep -x "order paid in $(hostname)" /srv/orders: {exit: 0}
      lesson:
        en: Does each shop still have its own order? That is what the rescue was for.
        ja: 最後に、守りたかった注文データが、それぞれの店舗に残っているか確認します。
lesson:
  title:
    en: "Exercise: rescue a refactor"
    ja: "演習: データを失わずにリファクタリングする"
  intro:
    en: >-
      Two shops each have a host with their orders. A pull request tidies the Terraform code, and
      its description says that nothing changes.
    ja: |-
      2 つの店舗が、それぞれのホストに注文データを保存しています。
      そこへ、Terraform のコードを整理するプルリクエストが届きました。
      説明欄には「動作の変更はありません」と書かれています。
  takeaway:
    en: >-
      Terraform knows an object by its address. A rename, a move into a module and a change from
      count to for_each all change the address, so the plan deletes the object and creates another.
      Put moved blocks in the same pull request, and check that the plan destroys nothing.
      lab forecast --fix FILE writes those blocks for you.
    ja: |-
      Terraform は、リソースをアドレスで見分けます。
      名前の変更、モジュールへの移動、count から for_each への書き換えは、
      どれもアドレスが変わるため、削除と新規作成として扱われます。
      同じプルリクエストに moved ブロックを含め、plan に削除がないことを確かめましょう。
      moved ブロックは、lab forecast --fix FILE で生成することもできます。
