# Each host has a terraform_data that is replaced when the container's id changes. Its
# provisioner runs the playbook when that host is new, and only then.
format: 1
title: A replaced host is configured again in the same apply
requires: {terraform: ">=1.4"}
terraform: lab:nodes
vars: {nodes: [web1, web2]}
steps:
  - apply:
      lesson:
        en: >-
          Terraform creates two hosts, web1 and web2. You will replace only one, and the other will
          show whether the automation touches more than it should.
        ja: |-
          Terraform で web1 と web2 を作ります。
          再作成するのは片方だけです。もう片方は、巻き添えがないかを確かめるのに使います。
  - probe:
      id: bare
      title: "The control: an apply by itself configures nothing"
      files: {/etc/app.conf: absent}
      lesson:
        en: >-
          As a control, look for /etc/app.conf after an apply alone. If it is missing now, only the
          automation can have written it later.
        ja: |-
          対照実験として、apply しただけのホストで /etc/app.conf を探します。
          いまなければ、あとで見つかったときに、自動化の効果だと言えます。
  - write:
      file: heal.yml
      content: |
        - hosts: all
          become: true
          gather_facts: false
          tasks:
            - ansible.builtin.copy: {dest: /etc/app.conf, content: managed_by=ansible}
      lesson:
        en: >-
          Write a small playbook that creates /etc/app.conf. Note that it sets the whole content, so
          each run wipes any other line.
        ja: |-
          /etc/app.conf を作る、小さな Playbook を用意します。
          中身を丸ごと指定しているので、ほかの行があっても実行のたびに消えます。
  - edit:
      add: |
        resource "terraform_data" "configure" {
          for_each         = var.nodes
          triggers_replace = docker_container.targets[each.key].id
          depends_on       = [local_file.ansible_inventory, local_sensitive_file.private_key]

          provisioner "local-exec" {
            command     = "ansible-playbook -i inventory.ini --limit ${each.key} heal.yml"
            environment = { ANSIBLE_SSH_RETRIES = 5 } # sshd may still be starting
          }
        }
      lesson:
        en: >-
          Add a terraform_data for each host. Its provisioner runs the playbook, and its trigger is
          the container's id.
        ja: |-
          ホストごとに terraform_data を足し、プロビジョナーから Playbook を呼びます。
          トリガーには、コンテナの ID を指定します。
  - apply:
      lesson:
        en: >-
          Apply. Look for two resources to add and none to destroy: the hosts stay, and each new
          terraform_data runs the playbook once.
        ja: |-
          apply します。plan が追加 2 件だけで、削除がないことを確認してください。
          ホストはそのままで、terraform_data が作られるときに Playbook が流れます。
  - exec:
      title: Leave a mark that another run of the playbook would wipe
      hosts: web2
      command: echo untouched >> /etc/app.conf
      lesson:
        en: Leave a mark in the file on web2. Another run of the playbook there would wipe it.
        ja: |-
          web2 のファイルに、目印を付けておきます。
          web2 に Playbook がもう一度流れれば、この目印は消えます。
  - apply:
      replace: docker_container.targets["web1"]
      expect:
        resources:
          terraform_data.configure["web1"]: {action: replace, because: [triggers_replace]}
          terraform_data.configure["web2"]: {action: none}
      lesson:
        en: >-
          Now replace the container of web1. Its id will change, so look at what else the plan
          lists, and for which host.
        ja: |-
          では、web1 のコンテナを再作成します。ID が変わることになります。
          コンテナのほかに、どのリソースが plan に出るかを見てください。
      predict: terraform_data.configure["web1"]
  - probe:
      id: healed
      hosts: web1
      files:
        /etc/app.conf: {content: managed_by=ansible}
      lesson:
        en: web1 is a new container, and you have not run Ansible yourself. Look for its file.
        ja: |-
          web1 は新しいコンテナになりました。
          Playbook を手で流すことはせず、そのまま設定ファイルを見てみましょう。
      predict: true
  - probe:
      id: spared
      hosts: web2
      files:
        /etc/app.conf: {contains: untouched}
      lesson:
        en: >-
          Now look for the mark on web2. It tells you whether the playbook also ran on the host that
          was not replaced.
        ja: |-
          続いて、web2 の目印を探してみましょう。
          再作成していないホストにも Playbook が流れたかどうかが、これで分かります。
      predict: true
lesson:
  title:
    en: Can Terraform run the playbook for you?
    ja: Playbook の流し直しを、Terraform に任せられるでしょうか
  intro:
    en: >-
      After each replacement, someone has to remember to run the playbook. You have two hosts, web1
      and web2, and want to make that automatic.
    ja: |-
      再作成のたびに、誰かが忘れずに Playbook を流さなければなりません。
      web1 と web2 の 2 台で、この作業の自動化を試してみましょう。
  takeaway:
    en: >-
      Each terraform_data follows one container's id, so a new container runs the playbook in the
      same apply, for that host alone. It restores only what the playbook describes. An edit to the
      playbook does not trigger it, so you still need your ordinary Ansible runs.
    ja: |-
      terraform_data がホストごとにコンテナの ID を見ているので、再作成されたホストにだけ、
      同じ apply の中で Playbook が流れます。
      元に戻るのは、Playbook に書いてある内容だけです。
      また、Playbook を編集しただけでは動かないので、ふだんの Ansible の実行は続けましょう。
