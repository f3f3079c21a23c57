# An apply ends when the host exists, and not when it has finished booting. A playbook that starts
# at once finds no sshd, and Ansible does not try again unless a task tells it to.
format: 1
title: The apply has ended, but Ansible cannot reach the host yet
terraform: lab:handoff
steps:
  - apply:
      lesson:
        en: >-
          Create one host, web1. Terraform also writes inventory.ini and the key to log in with.
          Note that Ansible gets nothing else: no sign that the host is ready.
        ja: |-
          ホスト web1 を作成します。Terraform は inventory.ini とログイン用の鍵も書き出します。
          Ansible に渡るのはこの 2 つだけで、ホストの準備ができたかどうかは伝わりません。
  - playbook:
      title: "The control: once sshd listens, the playbook works"
      file: lab:app_conf.yml
      generated_inventory: inventory.ini
      expect: {changed: 1}
      lesson:
        en: >-
          The control: this host starts sshd at once. Run the playbook with Terraform's inventory,
          to see that the inventory, the key and the playbook are all sound.
        ja: |-
          対照実験です。このホストでは sshd がすぐに起動します。
          Terraform が作ったインベントリで Playbook を流し、インベントリ、鍵、Playbook のどれにも問題がないことを確かめます。
  # The boot waits for a file and then for connections, so that no clock decides a check.
  - edit:
      id: cause
      title: The host now boots slowly
      block: docker_container.web
      add: |
        command = ["sh", "-c", <<-BOOT
          until [ -e /run/go-on ]; do sleep 0.1; done
          python3 -c 'import socket
          early = socket.create_server(("", 22))
          for attempt in range(2): early.accept()[0].close()'
          exec /usr/sbin/sshd -D -e
        BOOT
        ]
      lesson:
        en: >-
          A virtual machine takes a while to boot. This command imitates that, and lets you take
          your time: the boot stands still until the file /run/go-on exists. It then turns away two
          more connections before it starts sshd.
        ja: |-
          仮想マシンは起動に時間がかかります。それをこの command で再現します。
          落ち着いて観察できるよう、/run/go-on ができるまで起動処理は止まったままです。
          その後も接続を 2 回切断してから、ようやく sshd を起動します。
  - apply:
      title: The apply succeeds
      lesson:
        en: Apply, which replaces the host. Watch whether Terraform waits for the boot to finish.
        ja: apply してホストを再作成します。Terraform が起動の完了を待つかどうかに注目してください。
  - playbook:
      title: A playbook that starts at once finds the host unreachable
      file: lab:app_conf.yml
      generated_inventory: inventory.ini
      wait_for_ssh: false
      expect:
        unreachable: {web1: Connection}
        exit_code: 4
      lesson:
        en: >-
          Terraform has reported success and has updated the inventory. Run the same playbook
          straight away, as the next line of a deployment script would.
        ja: |-
          apply は成功し、インベントリも更新されました。
          デプロイスクリプトの次の行で実行するつもりで、同じ Playbook をすぐに流します。
      predict: true
  - probe:
      title: The host runs, but sshd does not
      processes: {sshd: absent}
      files: {/etc/app.conf: absent}
      lesson:
        en: >-
          Look inside through Docker, which needs no SSH. The container is running, and that is all
          that Terraform waited for. Look for sshd, and for the playbook's file.
        ja: |-
          SSH を使わず、Docker 経由で中を見ます。コンテナは動いています。Terraform が待つのはここまでです。
          sshd のプロセスと、Playbook が書くはずだったファイルを探してみましょう。
  - exec:
      title: Let the boot go on
      command: touch /run/go-on
      lesson:
        en: >-
          Let the boot go on. The host is still not ready, and will drop the next two connections,
          so a playbook that tries only once would fail again.
        ja: |-
          起動処理を先に進めます。ただし準備はまだ整っておらず、次の 2 回の接続は切断されます。
          一度しか接続を試さない Playbook なら、また失敗する状態です。
  - playbook:
      title: "The remedy: wait_for_connection tries until it can log in"
      file: lab:wait_first.yml
      generated_inventory: inventory.ini
      wait_for_ssh: false
      expect: {changed_tasks: [Write /etc/app.conf]}
      lesson:
        en: >-
          This playbook begins with a wait_for_connection task, and sets gather_facts to false so
          that nothing connects before it. Start it at once, and watch its first task.
        ja: |-
          今度の Playbook は、最初のタスクが wait_for_connection です。それより先に接続しないよう、gather_facts は false にしてあります。
          これもすぐに流して、最初のタスクの動きを見てください。
      predict: true
  - probe:
      processes: {sshd: running}
      files: {/etc/app.conf: present}
      lesson:
        en: Look for sshd and the file again, to confirm that the host really is configured.
        ja: もう一度 sshd とファイルを探し、ホストが本当に設定されたことを確かめます。
lesson:
  title:
    en: Is a host ready when the apply ends?
    ja: apply が終われば、ホストはもう使えるのでしょうか
  intro:
    en: >-
      Your deployment script runs terraform apply, and then ansible-playbook. It works on some days
      and fails on others.
    ja: |-
      デプロイスクリプトは、terraform apply に続けて ansible-playbook を実行します。
      ところが、うまくいく日と失敗する日があります。
  takeaway:
    en: >-
      Terraform waits until the host exists, and knows nothing of its boot. A fixed sleep is too
      short on a slow day and wasted on the others. Begin the play with wait_for_connection, and
      gather facts after it.
    ja: |-
      Terraform が待つのはホストができるまでで、起動処理の進み具合は見ていません。
      固定の sleep では、遅い日には足りず、速い日には時間の無駄になります。
      プレイの先頭に wait_for_connection を置き、ファクトの収集はその後で行いましょう。
