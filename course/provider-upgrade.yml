# Once provider 3.9.0 has created this container, it reads back capabilities that differ from
# the configuration, so every later apply replaces the container.
format: 1
title: An upgrade with an empty plan can still replace hosts for ever
terraform: lab:nodes
vars: {nodes: [web]}
providers: {docker: "3.0.2"}
steps:
  - edit:
      lesson:
        en: >-
          This host needs one more Linux capability, and the provider is at version 3.0.2. Note how
          the capability is spelled.
        ja: |-
          このホストには、Linux のケーパビリティを 1 つ追加します。
          プロバイダーは 3.0.2 です。NET_RAW という表記を覚えておいてください。
      block: docker_container.targets
      add: |
        capabilities {
          add = ["NET_RAW"]
        }
  - apply:
      lesson:
        en: >-
          Create the host with the old provider. It stands for the hosts that are already in service
          when an upgrade arrives.
        ja: |-
          古いプロバイダーでホストを作ります。
          アップグレードの前から動いているホスト、という想定です。
  - upgrade:
      lesson:
        en: >-
          Now the provider goes to 3.9.0. Not one line of the resources changes, so any difference
          from here on is due to the provider.
        ja: |-
          プロバイダーを 3.9.0 に上げます。
          リソースの定義は 1 行も変えないので、この先の違いはプロバイダーによるものです。
      provider: docker@3.9.0
  - plan:
      lesson:
        en: >-
          This is the plan that a reviewer of the upgrade would see. Read it as they would: does
          anything here speak against merging?
        ja: |-
          アップグレードのレビューで目にするのが、この plan です。
          マージしてよいかどうか、レビュアーのつもりで読んでみてください。
      predict: true
      expect:
        resources:
          docker_container.targets: {action: none}
  - apply:
      lesson:
        en: >-
          The upgrade is merged. Weeks later, the host is replaced for some other reason. This is
          the first container that the new provider creates.
        ja: |-
          アップグレードはマージされました。数週間後、別の理由でホストを再作成します。
          新しいプロバイダーがコンテナを作るのは、これが初めてです。
      replace: docker_container.targets["web"]
  - playbook:
      file: lab:app_conf.yml
      lesson:
        en: >-
          You know what a replacement erases, so you run the playbook. Look for changed, which means
          that the new host is configured.
        ja: |-
          再作成のあとなので、忘れずに Playbook を流します。
          changed と出れば、新しいホストにも設定が入っています。
  - probe:
      id: before
      files: {/etc/app.conf: present}
      lesson:
        en: Check that /etc/app.conf is there. At this point, everyone would consider the work done.
        ja: |-
          /etc/app.conf があることを確認します。
          ふつうなら、ここで作業完了とするところです。
  - apply:
      lesson:
        en: >-
          Nobody has edited anything since, and someone applies again. If the plan shows a
          difference, look at which value it is.
        ja: |-
          その後、コードは誰も触っていません。この状態でもう一度 apply します。
          差分が出たら、どの値が違うのかを見てください。
      predict: true
      expect:
        resources:
          docker_container.targets: {action: replace, because: [capabilities]}
  - probe:
      id: after
      files: {/etc/app.conf: absent}
      lesson:
        en: >-
          Look for Ansible's file again. Whatever this apply did to it, every later apply will do
          too.
        ja: |-
          Ansible が書いたファイルを、もう一度見てみましょう。
          いま起きたことは、これから apply のたびに繰り返されます。
  - edit:
      lesson:
        en: >-
          The plan showed the reason: the code says NET_RAW, and the new container says
          CAP_NET_RAW. We write it the container's way.
        ja: |-
          原因は plan に出ていました。
          コードは NET_RAW、新しいコンテナは CAP_NET_RAW と、表記が食い違っています。
          コードをコンテナの表記に合わせます。
      block: docker_container.targets
      nested: capabilities
      set: add = ["CAP_NET_RAW"]
  - plan:
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: >-
          Plan once more. No changes means that code and container agree, and that the replacements
          have stopped.
        ja: |-
          もう一度 plan を実行します。
          No changes と出れば食い違いは解消し、再作成も止まります。
lesson:
  title:
    en: Is a provider upgrade safe if its plan is clean?
    ja: plan に差分がなければ、アップグレードは安全でしょうか
  intro:
    en: A pull request raises the Docker provider's version and touches nothing else.
    ja: Docker プロバイダーのバージョンを上げるだけのプルリクエストが届きました。
  takeaway:
    en: >-
      The upgrade's own plan says nothing about hosts that the new version creates. Try the new
      version on a copy too: create, and plan again. lab upgrade does both for your configuration.
    ja: |-
      アップグレード直後の plan からは、新しいバージョンが作るホストのことは分かりません。
      検証用の環境を新しいバージョンで作り、もう一度 plan するところまで試しましょう。
      lab upgrade を使えば、ご自身の構成でこの確認ができます。
