# A plan says that a host will be replaced, but not which files are on it. A forecast lists them,
# and a rehearsal of the playbook separates the files that come back from those that do not.
# The forecast saves those, and a restore puts them back.
format: 1
title: A forecast names and saves the files that an apply erases, and a restore puts them back
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
      lesson:
        en: >-
          Terraform creates one host, named web. So far its disk holds only the image and the SSH
          key, which a new host would get too.
        ja: |-
          まず Terraform で、web というホストを 1 台作ります。
          中にあるのはイメージと SSH の鍵だけなので、いまなら作り直しても何も失いません。
  - playbook:
      file: lab:app_conf.yml
      expect: {changed: 1}
      lesson:
        en: >-
          Ansible writes the application's settings to /etc/app.conf, and reports changed. Keep in
          mind that this file comes from a playbook.
        ja: |-
          Ansible で、アプリの設定を /etc/app.conf に書き込みます。
          このファイルは Playbook で作ったもの、と覚えておいてください。
  - exec:
      command: echo 203.0.113.7 > /etc/app.blocklist
      lesson:
        en: >-
          During an incident, a colleague blocks an address by writing it to /etc/app.blocklist.
          Nobody adds that file to the playbook.
        ja: |-
          障害対応のさなか、同僚があるアドレスを遮断するために、
          /etc/app.blocklist を手で作りました。
          このファイルは、Playbook には反映されないままです。
  - probe:
      id: before
      files: {/etc/app.conf: present, /etc/app.blocklist: present}
      lesson:
        en: >-
          The host now has two files that Terraform does not know about. Ansible wrote one, and a
          person wrote the other.
        ja: |-
          これでホストには、Terraform の知らないファイルが 2 つできました。
          1 つは Ansible が、もう 1 つは人が書いたものです。
  - edit:
      id: cause
      block: docker_container.targets
      add: env = ["LOG_LEVEL=debug"]
      lesson:
        en: >-
          Weeks later, you turn on debug logging. A container gets its environment variables when
          it is created, so this edit will replace the host.
        ja: |-
          数週間後、デバッグログを有効にすることになりました。
          環境変数はコンテナを作るときに決まるので、この編集でホストは再作成されます。
  - forecast:
      files: {/etc/app.conf: lost, /etc/app.blocklist: lost}
      predict: /etc/app.conf
      lesson:
        en: >-
          Do not apply yet. Save the plan and give it to lab forecast, which compares the files on
          the host with the files that the new host will have. It changes nothing.
        ja: |-
          apply はまだ実行しません。
          plan をファイルに保存して、lab forecast に渡します。
          いまのホストにあるファイルを再作成後のホストと比べるコマンドで、
          ホストには何も変更を加えません。
  - forecast:
      playbook: lab:app_conf.yml
      files: {/etc/app.conf: restored, /etc/app.blocklist: lost}
      save: true
      predict: /etc/app.blocklist
      lesson:
        en: >-
          The plan named neither file, but the forecast named both. You would run the playbook
          after the apply, so does the loss matter? With --playbook, the lab runs the playbook on a
          temporary copy of the new host, and compares the files again. With --save, it also copies
          the files that are still at risk into the folder rescue.
        ja: |-
          plan には出てこなかった 2 つのファイルが、どちらも消えると分かりました。
          とはいえ、apply のあとに Playbook を流せば済む話かもしれません。
          --playbook を付けると、再作成後のホストと同じコンテナを一時的に作り、
          そこで Playbook を流してから比べてくれます。
          --save も付けて、それでも戻らないファイルを rescue フォルダに退避しておきましょう。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, because: [env]}
      lesson:
        en: >-
          The playbook restores only the file that it wrote, but you now have a copy of the
          blocklist. Apply, and see whether the forecast is right.
        ja: |-
          Playbook で元に戻るのは、Playbook が書いたファイルだけです。
          /etc/app.blocklist のほうは退避できたので、安心して apply できます。
          予測が当たるか、確かめてみましょう。
  - probe:
      id: after
      files: {/etc/app.conf: absent, /etc/app.blocklist: absent}
      lesson:
        en: The first forecast said that the apply erases both files. Look for them on the new host.
        ja: |-
          1 回目の予測では、apply で両方のファイルが消えるはずでした。
          新しいホストの中を見てみましょう。
  - playbook:
      file: lab:app_conf.yml
      expect: {changed: 1}
      lesson:
        en: >-
          Both files are gone. Now run the playbook on the real host, and look for changed: this is
          the run that the second forecast rehearsed.
        ja: |-
          予測どおり、両方とも消えました。今度は本物のホストに Playbook を流します。
          2 回目の予測でリハーサルしたのと同じく、changed になるはずです。
  - probe:
      id: repaired
      files:
        /etc/app.conf: {content: "environment=production\nmanaged_by=ansible\n"}
        /etc/app.blocklist: absent
      lesson:
        en: >-
          The second forecast said that /etc/app.conf comes back unchanged, and that the blocklist
          does not come back. Check both files.
        ja: |-
          2 回目の予測は、/etc/app.conf は元どおりになり、
          /etc/app.blocklist は戻らない、というものでした。
          答え合わせをしましょう。
  - restore:
      lesson:
        en: >-
          The blocked address can reach your application again. lab restore confirms that the host
          is the new one, puts the saved files back, and verifies them. By default it runs the
          playbook first. You have just done that, so add --no-playbook.
        ja: |-
          このままでは、遮断したはずのアドレスからまたアクセスできてしまいます。
          そこで lab restore の出番です。再作成後のホストであることを確かめてから、
          退避したファイルを戻し、元どおりになったかまで検証してくれます。
          本来は先に Playbook も流しますが、いま流したばかりなので --no-playbook を付けます。
  - probe:
      id: restored
      files:
        /etc/app.conf: {content: "environment=production\nmanaged_by=ansible\n"}
        /etc/app.blocklist: {content: "203.0.113.7\n"}
      lesson:
        en: >-
          Look at the host one last time. The playbook has brought back its own file, and the
          restore the one that a person wrote.
        ja: |-
          最後に、もう一度ホストの中を見てみましょう。
          Playbook が書いたファイルは Playbook で、人が書いたファイルは lab restore で、
          それぞれ戻っているはずです。
lesson:
  title:
    en: Can you see the loss before you apply?
    ja: 消えるファイルを、apply の前に知ることはできるでしょうか
  intro:
    en: >-
      A plan tells you that a host will be replaced, but not what is on its disk. After months in
      service, a host may have files that nobody remembers.
    ja: |-
      plan を読めば、ホストが再作成されることは分かります。
      しかし、そのディスクに何が入っているかまでは分かりません。
      長く動いているホストには、誰も覚えていないファイルがあるものです。
  takeaway:
    en: >-
      Before you apply a plan that replaces a host, run lab forecast with your playbook. A file
      that is still lost will not come back by itself. Add it to the playbook, move it to a volume,
      or save it with lab forecast --save DIR, and run lab restore DIR after the apply. For virtual
      machines, add --connect to the forecast.
    ja: |-
      ホストが再作成されるときは、apply の前に、
      Playbook を指定して lab forecast を実行しましょう。
      それでも lost と出るファイルは、放っておくと戻ってきません。
      Playbook に加えるか、ボリュームに移すか、lab forecast --save DIR で退避してください。
      退避したファイルは、apply のあとに lab restore DIR で戻せます。
      仮想マシンでも、lab forecast --connect で同じように予測できます。
