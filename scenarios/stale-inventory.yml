# A saved inventory contains the addresses that the hosts had when it was written. After a
# replacement, an address may reach no host or, worse, a different host.
format: 1
title: A saved inventory reaches no host, or the wrong one
terraform: lab:nodes
vars: {nodes: [web1, web2]}
steps:
  - apply: {id: first}
  - playbook:
      title: "The control: the saved inventory works"
      file: lab:app_conf.yml
      inventory_from: first
      check: true
      expect: {changed: 1}
      lesson:
        en: >-
          The control: try the saved inventory while it is fresh, in check mode.
        ja: 対照実験として、保存したばかりのインベントリを、チェックモードで試しておきます。
  - apply:
      id: cause
      replace: docker_container.targets["web1"]
      lesson:
        en: Replace web1. Docker picks its SSH port, as it did the first time.
        ja: web1 を再作成します。SSH のポートは、最初と同じく Docker が自動で割り当てます。
  - playbook:
      title: It no longer reaches the replaced host
      file: lab:app_conf.yml
      inventory_from: first
      hosts: web1
      expect: {unreachable: [web1]}
      lesson:
        en: Run the playbook on web1, with the inventory that you saved.
        ja: 保存しておいたインベントリで、web1 に Playbook を流します。
      predict: true
  - edit:
      title: Fixed ports look like the cure
      block: docker_container.targets
      nested: ports
      add: 'external = each.key == "web1" ? 2201 : 2202'
      lesson:
        en: The new web1 is on another port. Fixed ports look like the cure, so give each host one.
        ja: |-
          新しい web1 は、ポートが変わっていました。
          それならばと、ホストごとにポートを固定してみます。
  - apply:
      id: fixed
      lesson:
        en: Apply, and save a new copy of the inventory.
        ja: apply して、インベントリのコピーも取り直します。
  - edit:
      title: Until two hosts swap them
      block: docker_container.targets
      nested: ports
      set: 'external = each.key == "web1" ? 2202 : 2201'
      lesson:
        en: Later, an edit swaps the two hosts' ports.
        ja: その後の変更で、2 台のポートが入れ替わりました。
  - docker:
      action: remove
      title: Free both ports first
      lesson:
        en: Remove both containers first, so that both ports are free.
        ja: ポートがぶつからないよう、先に 2 台とも削除しておきます。
  - apply:
  - playbook:
      title: Ansible reports success for web1
      file: lab:app_conf.yml
      inventory_from: fixed
      hosts: web1
      expect: {changed: {web1: 1}}
      lesson:
        en: Run the playbook on web1, with the copy from before the swap.
        ja: 入れ替わる前のコピーを使って、web1 に Playbook を流します。
      predict: true
  - probe:
      hosts: web1
      files: {/etc/app.conf: absent}
      lesson:
        en: Ansible reported success for web1. Look for the file there.
        ja: web1 への変更は成功した、と表示されました。web1 のファイルを見てみましょう。
      predict: true
  - probe:
      title: It has configured web2
      hosts: web2
      files: {/etc/app.conf: present}
      lesson:
        en: The file went somewhere. Look on web2, which now has the old port of web1.
        ja: では、どこに書き込まれたのでしょうか。web1 の元のポートを使っている web2 を見てみます。
lesson:
  title:
    en: How long is a saved inventory good for?
    ja: 保存したインベントリは、いつまで使えるでしょうか
  intro:
    en: >-
      You keep a copy of the inventory for your Ansible runs. Meanwhile, Terraform goes on changing
      the two hosts, web1 and web2.
    ja: |-
      Ansible を実行するために、インベントリのコピーを手元に保存しています。
      その間も、web1 と web2 には Terraform で変更が加えられていきます。
  takeaway:
    en: >-
      An inventory records where the hosts were when it was written. Later, an old address may lead
      nowhere, or to another host. Here the hosts share a login key and host key checking is off, so
      nothing caught the mix-up. Take the inventory from Terraform after every apply, and keep no
      copies.
    ja: |-
      インベントリに書かれているのは、作った時点の接続先です。
      古くなると、つながらないどころか、別のホストにつながることもあります。
      今回はログイン用の鍵が共通で、ホスト鍵の確認も省いているため、取り違えても止まりませんでした。
      コピーは使い回さず、apply のたびに Terraform が出力した最新のものを使いましょう。
