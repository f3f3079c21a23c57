# terraform/nodes has network_mode in ignore_changes. This scenario shows the replacements
# that happen without it: after an edit, and with no edit at all.
#
# The second kind needs docker provider 3.0.2 or older, and Docker Engine 26.1 or newer.
# Such an engine reports an unset network_mode as "bridge", and the provider sees a change.
format: 1
title: A change of network_mode replaces the hosts, unless it is ignored
terraform: lab:nodes
vars: {nodes: [web]}
providers: {docker: "3.0.2"}
steps:
  - edit:
      block: docker_container.targets
      add: network_mode = "bridge"
      lesson:
        en: Start with network_mode set to bridge.
        ja: まず、network_mode に bridge を指定しておきます。
  - edit:
      title: Stop ignoring network_mode
      block: docker_container.targets
      nested: lifecycle
      set: ignore_changes = [log_opts]
      lesson:
        en: Take network_mode out of ignore_changes, so that Terraform compares it.
        ja: ignore_changes から network_mode を外し、比較の対象に戻します。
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
          The control: a plan with no further edit.
        ja: 対照実験として、このまま plan を実行します。
  - edit:
      id: cause
      block: docker_container.targets
      set: network_mode = docker_network.lab_net.name
      lesson:
        en: >-
          Change network_mode from bridge to the name of the lab's network, which the host has
          already joined.
        ja: |-
          network_mode を、bridge からラボのネットワークの名前に変えます。
          ホストがすでにつながっているネットワークです。
  - plan:
      expect:
        resources:
          docker_container.targets: {action: replace, because: [network_mode]}
      predict: true
  - edit:
      title: Ignore it again
      block: docker_container.targets
      nested: lifecycle
      set: ignore_changes = [network_mode, log_opts]
      lesson:
        en: >-
          That was only a plan, so the host is still there. Keep the new value, and put network_mode
          back in ignore_changes.
        ja: |-
          まだ plan だけなので、ホストは無事です。
          新しい値は残したまま、network_mode を ignore_changes に戻します。
  - apply:
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      predict: docker_container.targets
  - inspect:
      title: It is the same container
      fields:
        Id: {same_as: before}
      lesson:
        en: Confirm with Docker that it is the same container.
        ja: 同じコンテナのままであることを、Docker でも確認します。
  - probe:
      id: after
      files: {/etc/app.conf: present}
  - edit:
      title: Leave network_mode unset
      block: docker_container.targets
      remove: network_mode
      lesson:
        en: Most configurations never set network_mode. Remove it, and let Docker choose.
        ja: 多くのコードは network_mode を指定しません。指定を消して、Docker に任せます。
  - edit:
      title: Stop ignoring it
      block: docker_container.targets
      nested: lifecycle
      set: ignore_changes = [log_opts]
      lesson:
        en: Take network_mode out of ignore_changes once more.
        ja: もう一度、ignore_changes から network_mode を外します。
  - apply:
      title: Create the host with no network_mode
      replace: docker_container.targets["web"]
      lesson:
        en: Create the host again, so that it matches this code exactly.
        ja: このコードのとおりになるように、ホストを作り直します。
  - apply:
      title: Apply again, with no edit
      cases: &no_edit
        - when: {engine: ">=26.1", docker: "<=3.0.2"}
          expect:
            resources:
              docker_container.targets: {action: replace, because: [network_mode]}
        - expect:
            resources:
              docker_container.targets: {action: none}
      lesson:
        en: >-
          Nothing has been edited. Docker Engine 26.1 and later reports the unset value as bridge,
          and providers up to 3.0.2 take that for a change. With an older engine or a newer
          provider, nothing happens.
        ja: |-
          コードは何も変えていません。
          Docker Engine 26.1 以降は未指定の値を bridge と報告し、3.0.2 までのプロバイダーはそれを差分とみなします。
          エンジンがそれより古いか、プロバイダーがそれより新しければ、何も起こりません。
  - plan:
      title: The next plan is the same
      cases: *no_edit
      lesson:
        en: A replacement does not remove that difference, so every later plan is the same.
        ja: この差分は再作成しても消えないので、以後の plan も毎回同じ結果になります。
lesson:
  title:
    en: Why is network_mode in ignore_changes?
    ja: なぜ ignore_changes に network_mode があるのでしょうか
  intro:
    en: >-
      You inherit a configuration that lists network_mode under ignore_changes. Before you tidy it
      away, you want to know what difference it makes.
    ja: |-
      引き継いだコードの ignore_changes に、network_mode が入っています。
      消してしまう前に、あるとないとで何が違うのかを確かめてみましょう。
  takeaway:
    en: >-
      network_mode is fixed when a container is created, so any difference in it means a
      replacement. Some provider versions even take Docker's own default for a difference, which is
      why it is ignored here. That saves the host, but a new value does not arrive either. Say in a
      comment why you ignore an attribute.
    ja: |-
      network_mode はコンテナの作成時に決まるため、差分が出ると再作成になります。
      プロバイダーのバージョンによっては、Docker が補った既定値まで差分になるので、
      このコードでは無視しています。
      ホストは守れますが、値を変えても反映されません。
      無視する理由は、コメントに残しておきましょう。
