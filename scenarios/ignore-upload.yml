# ignore_changes prevents this replacement. In return, the configuration describes a file
# that the host does not have, until some other change replaces the host.
format: 1
title: Ignoring upload saves the host, and lets code and host disagree
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
      lesson:
        en: >-
          Terraform creates one host. Its code already has an ignore_changes list, which you will
          extend.
        ja: |-
          Terraform でホストを 1 台作ります。
          コードにはすでに ignore_changes があり、あとでここに項目を足します。
  - playbook:
      file: lab:app_conf.yml
      lesson:
        en: >-
          Ansible writes /etc/app.conf, and reports changed. This is the work that you want to
          protect.
        ja: |-
          Ansible で /etc/app.conf を書き込みます。changed と出るはずです。
          今回守りたいのは、このファイルです。
  - probe:
      id: before
      files: {/etc/app.conf: present}
      lesson:
        en: >-
          Check that the file is there. As long as it stays, you know that the host has not been
          replaced.
        ja: |-
          ファイルがあることを確認します。
          これが残っているかぎり、ホストは再作成されていないと分かります。
  - edit:
      block: docker_container.targets
      add: |
        upload {
          file    = "/etc/init_marker"
          content = "init_version=v1\n"
        }
      lesson:
        en: >-
          Add an upload for /etc/init_marker, as in the first lesson. From here on, follow two
          files: this one should arrive, and Ansible's should stay.
        ja: |-
          最初のレッスンと同じく、/etc/init_marker を置く upload を足します。
          このファイルが届き、Ansible のファイルも残れば成功です。
  - plan:
      title: "The control: this would replace the host"
      expect:
        resources:
          docker_container.targets: {action: replace, because: [upload]}
      lesson:
        en: >-
          Plan before you ignore anything more, as a control. Look for "forces replacement": it
          marks the attribute that you would have to ignore.
        ja: |-
          対照実験として、対策を入れる前の plan を見ておきます。
          forces replacement と付いた箇所が、再作成の原因です。
  - edit:
      id: cause
      block: docker_container.targets
      nested: lifecycle
      set: ignore_changes = [network_mode, log_opts, upload]
      lesson:
        en: That would replace the host. Follow the advice, and add upload to ignore_changes.
        ja: |-
          このままでは再作成されてしまいます。
          勧められたとおり、ignore_changes に upload を加えます。
  - apply:
      expect:
        summary: {add: 0, change: 0, destroy: 0}
      lesson:
        en: >-
          Apply, and compare the plan with the last one. The upload block is still in the code, so
          see what Terraform does about it.
        ja: |-
          apply して、先ほどの plan と見比べてください。
          upload ブロックはコードに残っていますが、Terraform はどう扱うでしょうか。
  - probe:
      id: ignored
      title: Ansible's file stays, and the marker never comes
      files: {/etc/app.conf: present, /etc/init_marker: absent}
      lesson:
        en: The apply went through, and the host was not replaced. Look for both files.
        ja: apply は成功し、再作成も避けられました。2 つのファイルを見てみましょう。
      predict: /etc/init_marker
  - edit:
      title: Weeks later, an unrelated change
      block: docker_container.targets
      add: |
        ports {
          internal = 8080
          ip       = "127.0.0.1"
        }
      lesson:
        en: >-
          The code describes a file that the host lacks. Weeks later, someone publishes another
          port.
        ja: |-
          コードにはあるのに、ホストにはないファイルができてしまいました。
          それから数週間後、別の人が公開ポートを追加します。
  - apply:
      expect:
        resources:
          docker_container.targets: {action: replace, because: [ports]}
      predict: true
      lesson:
        en: >-
          Apply the new port. upload is still ignored, so watch whether that protects the host from
          this edit too.
        ja: |-
          ポートの追加を apply します。
          upload を無視する設定は、この変更からもホストを守ってくれるでしょうか。
  - probe:
      id: replaced
      title: The ignored upload comes along
      files: {/etc/app.conf: absent, /etc/init_marker: present}
      lesson:
        en: upload is still in ignore_changes. Look for both files again.
        ja: |-
          ignore_changes には、いまも upload が入っています。
          2 つのファイルを、もう一度見てみましょう。
      predict: /etc/init_marker
lesson:
  title:
    en: Is ignoring upload a safe way out?
    ja: upload を無視すれば、ひと安心でしょうか
  intro:
    en: >-
      You need one more upload, but the host holds Ansible's work. A colleague suggests adding
      upload to ignore_changes.
    ja: |-
      upload を 1 つ足したいのですが、ホストには Ansible で入れた設定があります。
      同僚からは「ignore_changes に upload を入れれば？」と勧められました。
  takeaway:
    en: >-
      ignore_changes keeps a difference out of the plan; it does not deliver the file. Code and host
      disagree until something else replaces the host, and then the ignored edit arrives
      unannounced. Use it to buy time, and move files that change to Ansible.
    ja: |-
      ignore_changes は差分を plan に出さないだけで、ファイルを届けてはくれません。
      コードとホストは食い違ったままになり、別の理由で再作成されたときに、
      無視していた変更が突然反映されます。
      あくまで応急処置と考え、あとで変わるファイルは Ansible に移しましょう。
