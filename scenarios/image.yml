# A container's disk is a layer on top of its image, so the disk cannot be moved to
# another image.
format: 1
title: Another image replaces the hosts
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
  - playbook: {file: "lab:app_conf.yml"}
  - probe:
      id: before
      files: {/etc/app.conf: present}
  - write:
      file: next/Dockerfile
      content: |
        ARG BASE
        FROM ${BASE}
        ENV RELEASE=2
      lesson:
        en: >-
          Write the next image's Dockerfile: the current image, plus one variable.
        ja: 新しいイメージの Dockerfile を書きます。いまのイメージに、環境変数を 1 つ足すだけです。
  - edit:
      add: |
        resource "docker_image" "next" {
          name = "node-next"

          build {
            context    = "next"
            build_args = { BASE = var.lab_node_image }
          }
        }
      lesson:
        en: Have Terraform build it. The host's own block stays as it is.
        ja: これを Terraform でビルドするようにします。ホストの定義には、まだ手を付けません。
  - apply:
      title: "The control: building an image touches no host"
      expect:
        resources:
          docker_container.targets: {action: none}
      lesson:
        en: >-
          The control: apply with the new image in the code, but not yet in use.
        ja: 対照実験として、新しいイメージを定義しただけの状態で apply します。
      predict: true
  - edit:
      id: cause
      block: docker_container.targets
      set: image = docker_image.next.image_id
      lesson:
        en: Building the image did not touch the host. Now point the host at it.
        ja: |-
          ビルドしただけでは、ホストに影響はありませんでした。
          では、ホストのイメージを切り替えます。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, because: [image]}
      predict: true
  - probe:
      id: after
      title: The file went with the old container
      files: {/etc/app.conf: absent}
      lesson:
        en: The new image is built on the old one. Look for Ansible's file.
        ja: |-
          新しいイメージは、元のイメージを土台にしています。
          Ansible が書いたファイルを見てみましょう。
      predict: true
lesson:
  title:
    en: What happens when you move a host to a new image?
    ja: イメージを切り替えると、ホストはどうなるでしょうか
  intro:
    en: >-
      The next release of your base image is due. It differs by one environment variable, and the
      running host has already been configured by Ansible.
    ja: |-
      ベースイメージを次のリリースに切り替えます。
      違いは環境変数 1 つだけで、稼働中のホストは Ansible で設定済みです。
  takeaway:
    en: >-
      A container's disk is a layer on its image, and cannot move to another. However small the
      difference, a new image means a new container. Make a playbook run part of every image update.
    ja: |-
      コンテナのディスクはイメージの上に重ねた層なので、別のイメージには載せ替えられません。
      どんなに小さな違いでも、イメージを変えれば再作成になります。
      イメージの更新手順には、Playbook の実行まで含めておきましょう。
