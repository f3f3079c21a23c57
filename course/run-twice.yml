format: 1
title: Make the playbook safe to run twice
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
  - exercise:
      lesson:
        en: >-
          Change two_ways.yml so that a second run reports no change, and both files hold the
          line workers=4 exactly once. The lab will run your playbook twice, and read the files.
        ja: |-
          2 回目の実行で変更が出ないように、two_ways.yml を直してください。
          どちらのファイルにも workers=4 がちょうど 1 行だけある状態がゴールです。
          採点では、Playbook を 2 回実行してからファイルを読みます。
      hints:
        - en: Run ansible-playbook two_ways.yml twice in the workspace shell. Which task changes?
          ja: |-
            ワークスペースで ansible-playbook two_ways.yml を 2 回実行してみましょう。
            2 回目も changed になるのは、どのタスクでしょうか。
        - en: "changed_when: false only hides the change. The line would still be added again."
          ja: "changed_when: false は表示を変えるだけです。行はやはり増えていきます。"
        - en: Make the first task a copy of the second, with /etc/appended.conf as its path.
          ja: 1 つ目のタスクも 2 つ目と同じ lineinfile にして、path を /etc/appended.conf にします。
  - playbook:
      lesson:
        en: The first run may change the host, because neither file exists yet.
        ja: 1 回目を実行します。ファイルがまだないので、ここでは変更が出てかまいません。
      file: lab:two_ways.yml
  - playbook:
      lesson:
        en: The second run must change nothing, because the host is already as it should be.
        ja: 2 回目を実行します。ホストは設定済みなので、変更が出てはいけません。
      file: lab:two_ways.yml
      expect: {changed: 0}
  - probe:
      lesson:
        en: Is each line there just once? A task can report ok and still change a file.
        ja: ok と表示されても行が増えていることがあるので、それぞれ 1 行だけか確認します。
      commands:
        grep -cx workers=4 /etc/appended.conf: {stdout: 1}
        grep -cx workers=4 /etc/declared.conf: {stdout: 1}
lesson:
  title:
    en: "Exercise: make the playbook safe to run twice"
    ja: "演習: 何度実行しても安全な Playbook にする"
  intro:
    en: >-
      The team has agreed to run the playbook after every apply. So it will mostly run on hosts
      that were not replaced, and that have its changes already.
    ja: |-
      チームで、apply のたびに Playbook を実行することに決めました。
      すると、再作成されていない設定済みのホストにも、同じ Playbook が何度も流れます。
  takeaway:
    en: >-
      Running the playbook again is the cure for a replacement, and it is only as safe as its
      least careful task. Run it twice in CI, and expect no change the second time.
    ja: |-
      再作成からの復旧は Playbook の再実行が基本ですが、
      冪等でないタスクが 1 つでもあると、安心して流せません。
      CI で 2 回続けて実行し、2 回目に変更が出ないことを確かめておきましょう。
