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
        en: This host needs one more Linux capability. The provider is at version 3.0.2.
        ja: このホストには Linux のケーパビリティを 1 つ追加します。プロバイダーは 3.0.2 です。
      block: docker_container.targets
      add: |
        capabilities {
          add = ["NET_RAW"]
        }
  - apply:
  - upgrade:
      lesson:
        en: Now the provider goes to 3.9.0. Not one line of the resources changes.
        ja: プロバイダーを 3.9.0 に上げます。リソースの定義は 1 行も変えません。
      provider: docker@3.9.0
  - plan:
      lesson:
        en: This is the plan that a reviewer of the upgrade would see.
        ja: アップグレードのレビューで目にするのが、この plan です。
      predict: true
      expect:
        resources:
          docker_container.targets: {action: none}
  - apply:
      lesson:
        en: The upgrade is merged. Weeks later, the host is replaced for some other reason.
        ja: アップグレードはマージされました。数週間後、別の理由でホストを再作成します。
      replace: docker_container.targets["web"]
  - playbook: {file: "lab:app_conf.yml"}
  - probe:
      id: before
      files: {/etc/app.conf: present}
  - apply:
      lesson:
        en: Nobody has edited anything since. Someone applies again.
        ja: その後、コードは誰も触っていません。この状態でもう一度 apply します。
      predict: true
      expect:
        resources:
          docker_container.targets: {action: replace, because: [capabilities]}
  - probe:
      id: after
      files: {/etc/app.conf: absent}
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
  title:
    en: Is a provider upgrade safe if its plan is clean?
    ja: plan がきれいなら、アップグレードは安全でしょうか
  intro:
    en: A pull request raises the Docker provider's version and touches nothing else.
    ja: Docker プロバイダーのバージョンを上げるだけのプルリクエストが届きました。
  takeaway:
    en: >-
      The upgrade's own plan says nothing about hosts that the new version creates. Try the new
      version on a copy too: create, and plan again. lab upgrade does both for your configuration.
    ja: |-
      アップグレード直後の plan からは、新しいバージョンが作るホストのことは分かりません。
      コピーした環境で、新しいバージョンで作成してから plan するところまで試しましょう。
      lab upgrade を使えば、ご自身の構成でこの確認ができます。
