# After a replacement, you repair the host by running the playbook again. So a second run
# must change nothing on the hosts that were not replaced.
format: 1
title: A shell append changes the host on every run; lineinfile does not
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
  - playbook:
      file: lab:two_ways.yml
      expect: {changed: 2}
      lesson:
        en: >-
          The first run. The shell writes /etc/appended.conf, and lineinfile writes
          /etc/declared.conf.
        ja: |-
          1 回目の実行です。
          shell が /etc/appended.conf に、lineinfile が /etc/declared.conf に書き込みます。
  - probe:
      files:
        /etc/appended.conf: {content: "workers=4\n"}
        /etc/declared.conf: {content: "workers=4\n"}
  - playbook:
      title: The second run should have nothing to do
      file: lab:two_ways.yml
      expect:
        changed_tasks: [Append the line with the shell]
      lesson:
        en: Both files hold the line that you wanted. Run the same playbook again.
        ja: どちらのファイルも、狙いどおりの内容になりました。同じ Playbook を、もう一度流します。
      predict: true
  - probe:
      title: The shell added its line again; the control did not
      files:
        /etc/appended.conf: {content: "workers=4\nworkers=4\n"}
        /etc/declared.conf: {content: "workers=4\n"}
      lesson:
        en: >-
          The shell task reported a change again. Compare its file with the control, the one from
          lineinfile.
        ja: |-
          shell のタスクは、今回も changed になりました。
          対照実験として lineinfile で書いたファイルと、中身を比べてみましょう。
lesson:
  title:
    en: Is it safe to run a playbook twice?
    ja: 同じ Playbook を 2 回流しても大丈夫でしょうか
  intro:
    en: >-
      After a replacement you run the playbook again, often on every host. This playbook puts the
      same line in two files, one with the shell and one with lineinfile.
    ja: |-
      再作成のあとは、無事だったホストも含めて Playbook を流し直すことがよくあります。
      ここでは、同じ 1 行を shell と lineinfile の 2 通りで書く Playbook を試します。
  takeaway:
    en: >-
      The shell task runs its command every time, while lineinfile looks first and acts only if the
      line is missing. That property is called idempotence, and it is what makes a rerun safe.
      Prefer modules that declare a state, and test that a second run reports changed=0.
    ja: |-
      shell は毎回コマンドを実行しますが、lineinfile は行がないときにだけ書き込みます。
      何度実行しても同じ結果になるこの性質を、冪等性（べきとうせい）といいます。
      あるべき状態を書けるモジュールを選び、2 回目が changed=0 になることを確かめましょう。
