# The host turns away a number of connections, and not of seconds. So no fixed pause passes, and no
# clock decides the result. It is created before the exercise, so that main.tf cannot speed it up.
format: 1
title: Make a playbook wait for a host that boots slowly
terraform: lab:handoff
steps:
  - edit:
      block: docker_container.web
      add: |
        # Imitates a slow boot: the first three connections are dropped.
        command = ["sh", "-c", <<-BOOT
          python3 -c 'import socket
          early = socket.create_server(("", 22))
          for attempt in range(3): early.accept()[0].close()'
          exec /usr/sbin/sshd -D -e
        BOOT
        ]
  - apply:
  - exercise:
      lesson:
        en: >-
          Change greeting.yml so that it succeeds on a host that is still booting, however long that
          takes. It must still fill in /etc/motd from the host's facts. The lab will start your
          playbook right after it has created the host, and then read that file. Changes to main.tf
          are not applied.
        ja: |-
          ホストの起動にどれだけ時間がかかっても成功するように、greeting.yml を直してください。
          /etc/motd の内容は、これまでどおりファクトから作ります。
          採点では、ホストの作成直後に Playbook を実行してから、/etc/motd を確認します。
          main.tf を変更しても、apply はされません。
      hints:
        - en: >-
            Run ansible-playbook -i inventory.ini greeting.yml in the workspace shell. Which task
            fails, and where in the playbook is it?
          ja: |-
            ワークスペースで ansible-playbook -i inventory.ini greeting.yml を実行してみましょう。
            失敗するのはどのタスクでしょうか。それは Playbook のどこに書かれているでしょうか。
        - en: >-
            A play gathers facts before its first task, and that needs a connection. You can turn
            this off, and gather them later with the module setup.
          ja: |-
            ファクトの収集は最初のタスクより前に行われ、そのときにも接続が必要です。
            自動の収集は止めておき、あとから setup モジュールで収集することもできます。
        - en: >-
            Set gather_facts: false on the play. Then add two tasks above the copy:
            ansible.builtin.wait_for_connection first, and ansible.builtin.setup second.
          ja: |-
            プレイに gather_facts: false を指定します。
            そのうえで copy の前に、ansible.builtin.wait_for_connection と
            ansible.builtin.setup の 2 つのタスクを、この順で追加します。
  - playbook:
      file: lab:greeting.yml
      generated_inventory: inventory.ini
      wait_for_ssh: false
      lesson:
        en: Your playbook starts before sshd does, so its first connections will be dropped.
        ja: sshd の起動を待たずに Playbook を実行します。最初の数回の接続は切断されます。
  - probe:
      files:
        /etc/motd: {contains: [Welcome to web1, Debian]}
      lesson:
        en: Is the greeting there, with the facts? Ignoring the errors would not have written it.
        ja: エラーを無視しただけでは設定は入りません。/etc/motd にファクトの値があるか確認します。
lesson:
  title:
    en: "Exercise: make a playbook survive a slow boot"
    ja: "演習: 起動の遅いホストでも通る Playbook にする"
  intro:
    en: >-
      The deployment script runs greeting.yml as soon as the apply has ended. It fails on new hosts,
      and works when someone runs it again later.
    ja: |-
      デプロイスクリプトは、apply が終わるとすぐに greeting.yml を実行します。
      新しいホストでは失敗しますが、あとで流し直すと成功します。
  takeaway:
    en: >-
      Wait for the thing that you need, which is a login, and not for a number of seconds. Gathering
      facts is a hidden first task, so move it behind the wait.
    ja: |-
      秒数を決めて待つのではなく、ログインできるようになるまで待ちましょう。
      ファクトの収集は暗黙の最初のタスクなので、待機のあとに回す必要があります。
