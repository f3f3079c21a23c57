# With upload in ignore_changes, a new SSH key would never reach the hosts, and Ansible
# would be locked out. replace_triggered_by replaces the hosts when the key changes.
format: 1
title: replace_triggered_by replaces hosts whose own code did not change
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - edit:
      block: docker_container.targets
      nested: lifecycle
      set: ignore_changes = [network_mode, log_opts, upload]
      lesson:
        en: Start with upload in ignore_changes.
        ja: まず、ignore_changes に upload を入れておきます。
  - apply: {id: before}
  - plan:
      title: "The control: a new key leaves the host alone"
      replace: tls_private_key.generated
      expect:
        resources:
          docker_container.targets: {action: none}
      lesson:
        en: >-
          The control: plan a replacement of the key, and watch the host.
        ja: 対照実験として、鍵を作り直す plan を実行します。ホストの扱いに注目してください。
      predict: true
  - edit:
      id: cause
      block: docker_container.targets
      nested: lifecycle
      add: replace_triggered_by = [tls_private_key.generated]
      lesson:
        en: >-
          The key would change, and the host would keep the old one. Name the key in the host's
          replace_triggered_by.
        ja: |-
          これでは、鍵を替えてもホストは古い鍵のままです。
          ホストの replace_triggered_by に、鍵を指定します。
  - apply:
      replace: tls_private_key.generated
      expect:
        resources:
          docker_container.targets: {action: replace, reason: triggered}
      lesson:
        en: Now replace the key for real. upload is still ignored.
        ja: 今度は、実際に鍵を作り直します。upload は無視したままです。
      predict: true
  - inspect:
      fields:
        Id: {differs_from: before}
  - playbook:
      title: The new key opens the new host
      file: lab:app_conf.yml
      expect: {changed: 1}
      lesson:
        en: Run the playbook, which now logs in with the new key.
        ja: 新しい鍵を使って、Playbook を流してみましょう。
      predict: true
lesson:
  title:
    en: How does a new SSH key reach a host?
    ja: SSH の鍵を替えたら、ホストにはどう届くのでしょうか
  intro:
    en: >-
      Your hosts ignore changes to upload, to avoid surprise replacements. Now it is time to rotate
      the SSH key, which an upload block delivers.
    ja: |-
      思わぬ再作成を避けるため、upload の変更は無視する設定にしています。
      ところが、その upload で配っている SSH の鍵を交換する時期が来ました。
  takeaway:
    en: >-
      With upload ignored, a new key leaves the host with the old one, and Ansible is locked out.
      replace_triggered_by replaces the host whenever the key is replaced, even if its own code is
      the same. The new host is bare, so run the playbook as part of the rotation.
    ja: |-
      upload を無視していると、鍵を替えてもホストには古い鍵が残り、Ansible が入れなくなります。
      replace_triggered_by を使えば、ホストの定義が同じでも、鍵と一緒に再作成できます。
      新しいホストは未設定なので、鍵の交換手順には Playbook の実行も含めましょう。
