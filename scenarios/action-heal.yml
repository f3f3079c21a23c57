# An action with the event after_create runs whenever Terraform creates the container, which
# includes a replacement. It needs no terraform_data, and it leaves nothing in the state.
format: 1
title: An action configures each replaced host, and no other
requires: {terraform: ">=1.14", local: ">=2.6"}
terraform: lab:nodes
vars: {nodes: [web1, web2]}
steps:
  - write:
      file: site.yml
      content: |
        - hosts: all
          become: true
          gather_facts: false
          tasks:
            - ansible.builtin.wait_for_connection: {timeout: 60}
            - ansible.builtin.copy: {dest: /etc/app.conf, content: managed_by=ansible}
      lesson:
        en: >-
          Write the playbook that Terraform is going to run. It will start as soon as a container
          exists, so it waits for sshd before it writes /etc/app.conf.
        ja: |-
          Terraform から実行する Playbook を用意します。
          コンテナができた直後に動くので、sshd の起動を待ってから /etc/app.conf を書きます。
  - edit:
      add: |
        action "local_command" "configure" {
          for_each = var.nodes

          config {
            command = "ansible-playbook"
            arguments = [
              "--inventory=127.0.0.1,",
              "--extra-vars=ansible_port=${docker_container.targets[each.key].ports[0].external}",
              "--user=ansible",
              "--extra-vars=ansible_private_key_file=${local_sensitive_file.private_key.filename}",
              "site.yml",
            ]
          }
        }
      lesson:
        en: >-
          Since Terraform 1.14, an action block describes something to do, such as running a
          command. Declare one for each host. It takes the SSH port straight from the container.
        ja: |-
          Terraform 1.14 からは、コマンドの実行などの処理を action ブロックで定義できます。
          ホストごとに、Playbook を流すアクションを定義します。
          SSH のポートは、コンテナの属性から直接受け取ります。
  - apply:
      title: "The control: an action that nothing triggers"
      expect: {actions: []}
      lesson:
        en: >-
          The control: create web1 and web2 with the action declared, but named nowhere else. See
          whether the plan mentions it.
        ja: |-
          対照実験として、アクションを定義しただけの状態で web1 と web2 を作ります。
          plan にアクションが出てくるかどうかを見てください。
  - probe:
      id: bare
      files: {/etc/app.conf: absent}
      predict: true
      lesson:
        en: The playbook's file shows whether the action ran. Look for it on both hosts.
        ja: アクションが動いたかどうかは、Playbook が書くファイルで分かります。2 台とも見てみましょう。
  - edit:
      id: cause
      block: docker_container.targets
      nested: lifecycle
      add: |
        action_trigger {
          events  = [after_create]
          actions = [action.local_command.configure[each.key]]
        }
      lesson:
        en: >-
          An action does nothing until something invokes it. Tie each host's action to that host's
          after_create event.
        ja: |-
          アクションは、定義しただけでは動きません。
          action_trigger を足して、各ホストの after_create イベントに結び付けます。
  - apply:
      replace: docker_container.targets["web1"]
      expect:
        resources:
          docker_container.targets["web1"]: {action: replace, reason: requested}
          docker_container.targets["web2"]: {action: none}
        actions:
          - action: action.local_command.configure["web1"]
            resource: docker_container.targets["web1"]
            event: after_create
      lesson:
        en: >-
          Both hosts have the trigger now. Replace web1, and see what the plan says about actions.
        ja: |-
          トリガーは 2 台とも付きました。
          web1 を再作成して、plan にアクションがどう表示されるかを見てみましょう。
  - probe:
      id: healed
      hosts: web1
      files:
        /etc/app.conf: {content: managed_by=ansible}
      predict: true
      lesson:
        en: web1 is a new container, and you have not run Ansible yourself. Look for the file.
        ja: |-
          web1 は新しいコンテナになりました。
          Playbook を手で流すことはせず、そのまま設定ファイルを見てみます。
  - probe:
      id: spared
      hosts: web2
      files: {/etc/app.conf: absent}
      predict: true
      lesson:
        en: web2 got the same trigger in the same apply. Look for the file there too.
        ja: web2 にも、同じ apply で同じトリガーが付いています。こちらも見てみましょう。
  - invoke:
      action: action.local_command.configure["web2"]
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: >-
          web2 was created before the trigger existed, so its event has passed. With -invoke, you
          can run its action without replacing it.
        ja: |-
          web2 はトリガーを足す前に作られたので、after_create はもう起きません。
          -invoke を使えば、再作成せずにアクションだけを実行できます。
  - probe:
      id: both
      files:
        /etc/app.conf: {content: managed_by=ansible}
      lesson:
        en: >-
          Check that both hosts now have the file. That shows that -invoke did for web2 what the
          event did for web1.
        ja: |-
          2 台ともファイルがあることを確かめます。
          そろっていれば、-invoke でもイベントのときと同じ処理が動いたと分かります。
lesson:
  title:
    en: Which hosts does an action configure?
    ja: アクションは、どのホストを設定してくれるでしょうか
  intro:
    en: >-
      A replaced host is empty until someone runs the playbook. You have two hosts, and want
      Terraform to run it for you, with the actions that arrived in version 1.14.
    ja: |-
      再作成されたホストは、誰かが Playbook を流すまで空のままです。
      Terraform 1.14 で加わったアクションを使って、この作業を自動化してみましょう。
  takeaway:
    en: >-
      An action on after_create runs for each host that the apply creates or replaces, and the plan
      lists it beforehand. Hosts that already exist are left alone, even when you add the trigger or
      edit the playbook. For those, use terraform apply -invoke, or your ordinary Ansible runs.
    ja: |-
      after_create のアクションは、その apply で作成または再作成されたホストにだけ実行されます。
      どれが実行されるかは、plan で事前に確認できます。
      トリガーを足しても Playbook を編集しても、既存のホストには何も起きません。
      既存のホストには、terraform apply -invoke か、ふだんの Ansible の実行で反映しましょう。
