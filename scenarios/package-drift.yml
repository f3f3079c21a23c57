# A playbook that names no version installs whatever is newest on the day that a host is built.
# The host "repo" serves an APT repository inside the run, so nothing is downloaded.
format: 1
title: A rebuilt host gets a newer package than its twin, from the same code
terraform: lab:nodes
vars: {nodes: [repo, web1, web2]}
groups:
  web: ["web*"]
steps:
  - apply:
      lesson:
        en: >-
          Create the twins web1 and web2, and a host named repo, which stands for your
          distribution's package repository.
        ja: |-
          同じ構成の web1 と web2、それに repo というホストを作ります。
          repo は、ディストリビューションのパッケージリポジトリの代わりです。
  - playbook:
      file: lab:publish_package.yml
      vars: {release: "1.0"}
      lesson:
        en: >-
          Publish version 1.0 of a small package, lab-app. For now it is the only version, so any
          host that is built today gets 1.0.
        ja: |-
          lab-app という小さなパッケージの 1.0 を公開します。
          ほかのバージョンはまだないので、今日作るホストには必ず 1.0 が入ります。
  - playbook:
      file: lab:install_package.yml
      expect: {changed: 1}
      lesson:
        en: >-
          Install it on both twins. Like most playbooks, this one asks for the package to be
          present, and names no version.
        ja: |-
          2 台にインストールします。
          よくある Playbook と同じく、パッケージ名だけを書き、バージョンは指定していません。
  - playbook:
      id: cause
      file: lab:publish_package.yml
      vars: {release: "2.0"}
      lesson:
        en: Months later, version 2.0 is published. Nothing changes in your own code.
        ja: 数か月後、リポジトリに 2.0 が公開されました。こちらのコードは 1 行も変わっていません。
  - playbook:
      title: "The control: a new release alone changes no host"
      file: lab:install_package.yml
      expect: {changed: 0}
      predict: true
      lesson:
        en: >-
          The control: run your playbook on the existing hosts, with 2.0 in the repository. An
          upgrade would show as changed.
        ja: |-
          対照実験として、2.0 が公開された状態で、既存の 2 台に Playbook を流します。
          パッケージが更新されれば、changed と表示されます。
  - apply:
      replace: docker_container.targets["web2"]
      expect:
        resources:
          docker_container.targets["web1"]: {action: none}
          docker_container.targets["web2"]: {action: replace, reason: requested}
      lesson:
        en: The package was present, so both hosts kept 1.0. Now web2 has to be rebuilt.
        ja: |-
          インストール済みなので、2 台とも 1.0 のままでした。
          ここで、web2 を作り直すことになりました。
  - playbook:
      file: lab:install_package.yml
      expect:
        changed: {web1: 0, web2: 1}
      lesson:
        en: Run the same playbook again. See whether its output says anything about versions.
        ja: 同じ Playbook をもう一度流します。出力からバージョンが分かるかどうかも見てください。
  - probe:
      id: old-twin
      hosts: web1
      packages: {lab-app: {version: "1.0"}}
      files:
        /opt/lab-app/VERSION: {contains: "1.0"}
      lesson:
        en: The playbook succeeded on both hosts. First, see which version web1 has.
        ja: Playbook は 2 台とも成功しました。まず、web1 のバージョンを確認します。
  - probe:
      id: new-twin
      hosts: web2
      packages: {lab-app: {version: "2.0"}}
      files:
        /opt/lab-app/VERSION: {contains: "2.0"}
      predict: true
      lesson:
        en: web2 came from the same Terraform code and the same playbook. Look at its version.
        ja: web2 も、同じ Terraform のコードと同じ Playbook で作りました。バージョンを見てみましょう。
  - apply:
      replace: docker_container.targets["web2"]
      lesson:
        en: >-
          The twins differ, and neither tool reported it. To try the remedy, rebuild web2 once more.
        ja: |-
          2 台のバージョンがずれているのに、どちらのツールも何も知らせてくれませんでした。
          対策を試すために、web2 をもう一度作り直します。
  - playbook:
      file: lab:install_package.yml
      vars: {app_version: "1.0"}
      expect:
        changed: {web1: 0, web2: 1}
      lesson:
        en: >-
          This time, pin the version, so that the playbook asks for lab-app=1.0. Only the new host
          should report a change.
        ja: |-
          今度はバージョンを固定し、lab-app=1.0 と指定してインストールします。
          changed になるのは、作り直した web2 だけのはずです。
  - probe:
      id: pinned
      hosts: web
      packages: {lab-app: {version: "1.0"}}
      files:
        /opt/lab-app/VERSION: {contains: "1.0"}
      predict: true
      lesson:
        en: The newest release in the repository is still 2.0. Compare the twins again.
        ja: リポジトリの最新版は、いまも 2.0 です。もう一度、2 台を比べてみましょう。
lesson:
  title:
    en: Does the same code build the same host?
    ja: 同じコードからは、同じホストができるでしょうか
  intro:
    en: >-
      Two web servers were built on the same day, from the same code. Months later, one of them has
      to be rebuilt, and that code has not changed.
    ja: |-
      同じ日に、同じコードから作った Web サーバーが 2 台あります。
      数か月後、コードはそのままで、片方だけを作り直すことになりました。
  takeaway:
    en: >-
      Without a version, an old host keeps what it has, and a new host gets the newest release. The
      day on which a host was built then decides what it runs. Pin the versions that matter, and
      upgrade by changing the pin. A pin works only while the repository still has that version, so
      keep a mirror or a snapshot of it.
    ja: |-
      バージョンを指定しないと、既存のホストは古いまま、新しいホストには最新版が入ります。
      つまり、ホストを作った日によって中身が変わってしまいます。
      重要なパッケージはバージョンを固定し、更新するときはその指定を書き換えましょう。
      固定したバージョンがリポジトリから消えると入れ直せないので、
      ミラーやスナップショットも用意しておくと安心です。
