# Ansible logs in with a key, and needs sudo only when a task has become. On an image whose user
# must give sudo a password, a play therefore starts well and fails at the first such task.
format: 1
title: A user without passwordless sudo stops the play halfway
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
      lesson:
        en: >-
          Create one host from the lab's usual image. Ansible logs in to it as the user ansible, and
          not as root, which will matter.
        ja: |-
          いつものイメージでホストを 1 台作ります。
          Ansible が root ではなく、ansible ユーザーでログインする点を覚えておいてください。
  - playbook:
      title: "The control: the playbook works on the usual image"
      file: lab:user_then_root.yml
      expect: {changed: 2}
      lesson:
        en: >-
          The control: run a playbook with two tasks. The first writes to the user's home. The
          second writes to /etc, so it has become: true, which uses sudo.
        ja: |-
          対照実験として、タスクが 2 つある Playbook を流します。
          1 つ目はホームディレクトリに書き込みます。
          2 つ目は /etc に書き込むため、become: true で sudo を使います。
  - write:
      file: hardened/Dockerfile
      content: |
        ARG BASE
        FROM ${BASE}
        RUN rm /etc/sudoers.d/ansible && usermod --append --groups sudo ansible
      lesson:
        en: >-
          The security team supplies its own image. The user has no sudoers file there, and is in
          the group sudo instead, like an ordinary administrator on Debian.
        ja: |-
          セキュリティチームから、指定のイメージが届きました。
          ansible ユーザー専用の sudoers ファイルはなく、
          Debian の一般的な管理者と同じように、sudo グループに入っています。
  - edit:
      add: |
        resource "docker_image" "hardened" {
          name = "node-hardened"

          build {
            context    = "hardened"
            build_args = { BASE = var.lab_node_image }
          }
        }
      lesson:
        en: Have Terraform build that image. The user's name and SSH key stay the same.
        ja: このイメージを Terraform でビルドします。ユーザー名と SSH の鍵は変わりません。
  - edit:
      id: cause
      block: docker_container.targets
      set: image = docker_image.hardened.image_id
      lesson:
        en: >-
          Point the host at the new image. The playbook is not changed, so any new behaviour is due
          to the image.
        ja: |-
          ホストを新しいイメージに切り替えます。
          Playbook には手を付けないので、結果が変わればイメージが原因です。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace}
      lesson:
        en: >-
          Replace the host. Terraform never logs in to it, so a successful apply says nothing about
          what the user may do there.
        ja: |-
          ホストを再作成します。
          Terraform はホストにログインしないので、apply が成功しても、ユーザーの権限までは分かりません。
  - playbook:
      file: lab:user_then_root.yml
      expect:
        changed_tasks: [Write the user's own settings]
        fails: {task: Write /etc/app.conf, matching: Missing sudo password}
      predict: true
      lesson:
        en: Run the same playbook on the new host, and follow the result of each task.
        ja: 新しいホストに同じ Playbook を流します。タスクごとの結果に注目してください。
  - probe:
      id: halfway
      files: {/home/ansible/.apprc: present, /etc/app.conf: absent}
      predict: /home/ansible/.apprc
      lesson:
        en: >-
          The login worked, but sudo asked for a password, and the play failed. See what is on the
          host after a failed play.
        ja: |-
          ログインはできたものの、sudo にパスワードを求められて失敗しました。
          失敗したあとのホストが、どうなっているかを見てみましょう。
  - edit:
      block: docker_container.targets
      add: |
        upload {
          file    = "/etc/sudoers.d/ansible"
          content = "ansible ALL=(ALL) NOPASSWD: ALL\n"
        }
      lesson:
        en: >-
          Ansible undoes nothing, so the host is half configured. A playbook cannot grant itself
          sudo, because that needs root. Have Terraform deliver a sudoers file with the SSH key.
        ja: |-
          Ansible はロールバックしないので、ホストは設定の途中で止まっています。
          sudoers の変更には root 権限が要るため、Playbook では直せません。
          SSH の鍵と同じように、Terraform から sudoers ファイルを配置します。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, because: [upload]}
      lesson:
        en: An upload is copied only when a container is created, so this replaces the host again.
        ja: upload はコンテナの作成時にだけコピーされるので、ホストはもう一度再作成されます。
  - playbook:
      file: lab:user_then_root.yml
      expect: {changed: 2}
      predict: true
      lesson:
        en: >-
          The image is still the security team's, and only the sudoers file is new. Run the playbook
          once more, and watch its second task.
        ja: |-
          イメージは指定されたもののままで、増えたのは sudoers ファイルだけです。
          もう一度 Playbook を流して、2 つ目のタスクの結果を見てみましょう。
  - probe:
      id: repaired
      files: {/home/ansible/.apprc: present, /etc/app.conf: {owner: root}}
      lesson:
        en: Check both files. The one in /etc belongs to root, which shows that become worked.
        ja: 2 つのファイルを確認します。/etc のファイルの所有者が root なら、become が効いています。
lesson:
  title:
    en: Is being able to log in enough for Ansible?
    ja: ログインさえできれば、Playbook は最後まで通るでしょうか
  intro:
    en: >-
      Terraform gives each new host an SSH key, and Ansible logs in with it. You are about to move
      to an image that another team has prepared.
    ja: |-
      Terraform が新しいホストに SSH の鍵を置き、Ansible はその鍵でログインします。
      この構成のまま、ほかのチームが用意したイメージに乗り換えてみましょう。
  takeaway:
    en: >-
      A login and the right to become root are separate things, and the image decides the second.
      Ansible finds out only at the first task with become, and keeps what it did before. Log in as
      the user that the image provides for administration, or deliver a sudoers file when the host
      is created. On a virtual machine, cloud-init does that.
    ja: |-
      ログインできることと root になれることは別の話で、後者はイメージによって決まります。
      Ansible がそれに気づくのは become のある最初のタスクで、そこまでの変更は残ったままです。
      イメージが管理用に用意しているユーザーでログインするか、
      ホストの作成時に sudoers ファイルを配置しましょう。仮想マシンなら cloud-init で設定できます。
