# Docker can move a running container to another network, but the provider creates a new
# container instead.
format: 1
title: Another network replaces the hosts
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
  - playbook: {file: "lab:app_conf.yml"}
  - probe:
      id: before
      files: {/etc/app.conf: present}
  - edit:
      add: |
        resource "docker_network" "other" {
          name = "other"
        }
      lesson:
        en: First, define the second network.
        ja: まず、移動先のネットワークを定義します。
  - apply:
      title: "The control: a new network touches no host"
      expect:
        resources:
          docker_container.targets: {action: none}
      lesson:
        en: >-
          The control: apply with the network defined, and the host's block unchanged.
        ja: 対照実験として、ホストの定義は変えずに、ここで一度 apply します。
      predict: true
  - edit:
      id: cause
      block: docker_container.targets
      nested: networks_advanced
      set: name = docker_network.other.name
      lesson:
        en: Now change the network's name in the host's networks_advanced block.
        ja: 続いて、ホストの networks_advanced を、新しいネットワークに向けます。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, because: [networks_advanced]}
      predict: true
  - probe:
      id: after
      title: The file went with the old container
      files: {/etc/app.conf: absent}
      lesson:
        en: The host was replaced, not moved. See what that did to Ansible's file.
        ja: |-
          ホストは、つなぎ替えではなく再作成されました。
          Ansible が書いたファイルがどうなったか、確認します。
lesson:
  title:
    en: How does a host move to another network?
    ja: ホストを別のネットワークに移すと、どうなるでしょうか
  intro:
    en: >-
      You are reorganising your networks, and a configured host has to move. Docker itself can
      connect a running container to another network.
    ja: |-
      ネットワークの整理で、設定済みのホストを移すことになりました。
      Docker 自体には、稼働中のコンテナを別のネットワークにつなぐ機能があります。
  takeaway:
    en: >-
      Docker could have moved the running container, but this provider makes a new one. It is the
      provider that decides between an update and a replacement. Go by the plan, not by what you
      know the platform can do.
    ja: |-
      Docker なら動かしたまま移せる変更でも、このプロバイダーはコンテナを再作成します。
      その場で更新するか再作成するかを決めるのは、プロバイダーです。
      「Docker でできるから大丈夫」と考えず、必ず plan で確かめましょう。
