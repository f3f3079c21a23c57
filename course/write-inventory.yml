# The lab applies with a third host, so that an inventory which lists the first two by name fails.
format: 1
title: Generate an inventory that Ansible can use
terraform: lab:nodes
vars: {nodes: [web1, web2]}
steps:
  - edit:
      remove: local_file.ansible_inventory
  - edit:
      add: |
        resource "local_file" "ansible_inventory" {
          filename        = "${path.module}/inventory.ini"
          file_permission = "0644"

          content = <<-INI
            %{for name, node in docker_container.targets~}
            ${name} = 127.0.0.1:${node.ports[0].external}
            %{endfor~}
          INI
        }
  - exercise:
      lesson:
        en: >-
          Change local_file.ansible_inventory, at the end of main.tf, so that app_conf.yml reaches
          every host through inventory.ini. The user is ansible, and the key is in id_ed25519. The
          lab will apply your configuration with a third host added, run the playbook with your
          inventory alone, and look on each host.
        ja: |-
          inventory.ini を使って app_conf.yml をすべてのホストに流せるように、
          main.tf の末尾にある local_file.ansible_inventory を直してください。
          ログインユーザーは ansible、秘密鍵は id_ed25519 です。
          採点では、ホストを 3 台に増やして apply し、
          生成されたインベントリだけで Playbook を実行してから、各ホストの中を確認します。
      hints:
        - en: >-
            In the workspace shell, run terraform apply, and then ansible-inventory -i inventory.ini
            --graph. Compare what it finds with the hosts: line of app_conf.yml.
          ja: |-
            ワークスペースで terraform apply してから、
            ansible-inventory -i inventory.ini --graph を実行してみましょう。
            その結果を、app_conf.yml の hosts: の行と見比べてください。
        - en: >-
            Ansible needs a group, and four settings for each host: ansible_host, ansible_port,
            ansible_user and ansible_ssh_private_key_file. They follow the host's name, as key=value.
          ja: |-
            必要なのは、グループ名と、ホストごとの 4 つの設定です。
            ホスト名に続けて、ansible_host、ansible_port、ansible_user、
            ansible_ssh_private_key_file を key=value の形で並べます。
        - en: >-
            Put the line [target_nodes] above the loop. Inside it, write this on one line: ${name}
            ansible_host=127.0.0.1 ansible_port=${node.ports[0].external} ansible_user=ansible
            ansible_ssh_private_key_file=id_ed25519
          ja: |-
            ループの前に [target_nodes] の行を足します。ループの中には、次の内容を 1 行で書きます。

            ${name} ansible_host=127.0.0.1 ansible_port=${node.ports[0].external}
            ansible_user=ansible ansible_ssh_private_key_file=id_ed25519
  - apply:
      vars: {nodes: [web1, web2, web3]}
      lesson:
        en: The lab applies your configuration with three hosts. The inventory must follow by itself.
        ja: ホストを 3 台にして apply します。インベントリも自動で追従する必要があります。
  - playbook:
      file: lab:app_conf.yml
      generated_inventory: inventory.ini
      lesson:
        en: The playbook runs with your inventory alone, so it must name the group, user and key.
        ja: 生成されたインベントリだけで Playbook を実行し、ログインできるか確認します。
  - probe:
      files:
        /etc/app.conf: {contains: managed_by=ansible}
      lesson:
        en: Does every host have the file? Ansible does not notice a host that the inventory omits.
        ja: インベントリから漏れたホストはエラーにならないので、3 台ともファイルがあるか確認します。
lesson:
  title:
    en: "Exercise: generate an inventory that works"
    ja: "演習: 使えるインベントリを生成する"
  intro:
    en: >-
      A colleague has made Terraform write the hosts' addresses to inventory.ini. The pipeline is
      green, but no host has been configured since.
    ja: |-
      同僚が、ホストの接続先を Terraform で inventory.ini に書き出すようにしました。
      パイプラインは成功しているのに、それ以来、どのホストにも設定が入っていません。
  takeaway:
    en: >-
      An inventory says which hosts belong to which group, and how to log in to each. Generate it
      from the resources, so that it follows every added or replaced host, and look at it once with
      ansible-inventory --graph.
    ja: |-
      インベントリには、グループ分けと、各ホストへのログイン方法の両方が必要です。
      リソースの属性から生成しておけば、ホストの追加や再作成にも自動で追従します。
      書いたら一度、ansible-inventory --graph で読めることを確かめましょう。
