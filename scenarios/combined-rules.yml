# create_before_destroy, ignore_changes and replace_triggered_by work together on one
# resource. The host's name is derived from the SSH key, so that the old host and the new
# one can exist at the same time.
format: 1
title: Three lifecycle rules on one resource each do their part
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - edit:
      block: docker_container.targets
      set: name = "${var.lab_run_id}-${each.key}-${substr(tls_private_key.generated.id, 0, 6)}"
      lesson:
        en: >-
          Put part of the key's id in the container's name. A host with a new key then gets a new
          name.
        ja: |-
          コンテナの名前に、鍵の ID の一部を入れます。
          こうしておけば、鍵を替えたときに新旧の名前が重なりません。
  - apply: {id: before}
  - edit:
      block: docker_container.targets
      add: |
        upload {
          file    = "/etc/init_marker"
          content = "init_version=v1\n"
        }
      lesson:
        en: Add an upload for /etc/init_marker.
        ja: /etc/init_marker を置く upload を足します。
  - plan:
      title: "The control: without the rules"
      expect:
        resources:
          docker_container.targets: {action: replace, because: [upload], order: destroy-first}
      lesson:
        en: >-
          The control: a plan without the three rules. Note the action and its order.
        ja: |-
          対照実験として、ルールを入れる前の plan を見ます。
          何がどの順番で行われるかに注目してください。
  - edit:
      id: cause
      block: docker_container.targets
      set: |
        lifecycle {
          create_before_destroy = true
          ignore_changes        = [network_mode, log_opts, upload]
          replace_triggered_by  = [tls_private_key.generated]
        }
      lesson:
        en: Now add all three rules.
        ja: では、3 つのルールをまとめて入れます。
  - apply:
      title: ignore_changes hides the upload
      expect:
        resources:
          docker_container.targets: {action: none}
      lesson:
        en: Apply, with the new upload in the code and the key as it was.
        ja: 足した upload は残し、鍵は替えずに apply します。
      predict: true
  - apply:
      title: A new key triggers a replacement, with the new host first
      replace: tls_private_key.generated
      expect:
        resources:
          docker_container.targets: {action: replace, reason: triggered, order: create-first}
      lesson:
        en: ignore_changes hid the upload. Now replace the key.
        ja: upload の差分は、ignore_changes で無視されました。次は、鍵を作り直します。
      predict: true
  - inspect:
      fields:
        Id: {differs_from: before}
  - probe:
      files: {/etc/init_marker: present}
      lesson:
        en: >-
          The new host came first, and then the old one went. Look for the file from the ignored
          upload.
        ja: |-
          新しいホストが先に作られ、そのあとで古いホストが削除されました。
          無視していた upload のファイルを見てみましょう。
      predict: true
lesson:
  title:
    en: Can three lifecycle rules share one resource?
    ja: lifecycle のルールを 3 つ重ねると、どう動くでしょうか
  intro:
    en: >-
      You have three wishes for a host: no replacement for an upload, a replacement for a new key,
      and no gap between the old host and the new. You try all three rules in one lifecycle block.
    ja: |-
      upload の変更では再作成したくない、鍵を替えたら再作成したい、
      そのときは新しいホストを先に作りたい。
      この 3 つの要望を、1 つの lifecycle ブロックにまとめてみます。
  takeaway:
    en: >-
      ignore_changes picks the edits that do not count, replace_triggered_by adds a reason to
      replace, and create_before_destroy sets the order. They work together if the old and new hosts
      have different names. A new host is built from the current code, ignored edits included, so
      review those before you rotate the key.
    ja: |-
      ignore_changes は無視する差分を、replace_triggered_by は再作成のきっかけを、
      create_before_destroy は順番を決めます。
      役割が違うので、新旧のホストの名前さえ重ならなければ併用できます。
      ただし、新しいホストには無視していた変更も入ります。
      鍵を替える前に、コードを見直しておきましょう。
