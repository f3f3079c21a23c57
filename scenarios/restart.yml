# A restart keeps the container and its disk. Terraform uploads files when it creates a
# container, not each time the container starts.
format: 1
title: A restart keeps the disk and does not redo an upload
terraform: lab:nodes
vars: {nodes: [web]}
steps:
  - apply:
  - playbook: {file: "lab:app_conf.yml"}
  - exec:
      title: Edit the uploaded file by hand
      command: echo '# edited by hand' >> /home/ansible/.ssh/authorized_keys
      lesson:
        en: >-
          authorized_keys came from an upload block. Add a line to it by hand, so that you can tell
          if it is uploaded again.
        ja: |-
          authorized_keys は upload で置かれたファイルです。
          置き直されたらわかるように、目印を 1 行足しておきます。
  - probe:
      id: before
      files: &both
        /etc/app.conf: present
        /home/ansible/.ssh/authorized_keys: {contains: edited by hand}
  - docker:
      id: cause
      action: restart
      lesson:
        en: Restart the container through Docker.
        ja: Docker からコンテナを再起動します。
  - inspect:
      title: The same container has started anew
      fields:
        Id: {same_as: before}
        State.StartedAt: {differs_from: before}
      lesson:
        en: Compare the container's id and start time with those from before.
        ja: コンテナの ID と起動時刻を、再起動の前と比べます。
  - probe:
      id: restarted
      files: *both
      lesson:
        en: It is the same container, with a new start time. Now look for the line that you added.
        ja: コンテナは同じで、起動時刻だけが新しくなりました。先ほどの目印を探してみましょう。
      predict: /home/ansible/.ssh/authorized_keys
  - playbook:
      title: Ansible finds nothing to do
      file: lab:app_conf.yml
      expect: {changed: 0}
      lesson:
        en: Run the playbook on the restarted host.
        ja: 再起動したホストに、Playbook を流してみます。
      predict: true
  - apply:
      title: "The control: a replacement does lose both"
      replace: docker_container.targets["web"]
      lesson:
        en: >-
          Now the control: replace the host instead of restarting it.
        ja: 対照実験として、今度は再起動ではなく再作成をしてみます。
  - probe:
      id: replaced
      files:
        /etc/app.conf: absent
        /home/ansible/.ssh/authorized_keys: {lacks: edited by hand}
      lesson:
        en: Look at the same two files again.
        ja: 同じ 2 つのファイルを、もう一度見てみましょう。
      predict: /home/ansible/.ssh/authorized_keys
lesson:
  title:
    en: What does a restart do to a host's files?
    ja: 再起動すると、ホストのファイルはどうなるでしょうか
  intro:
    en: >-
      A host needs a restart. It holds a file from Ansible, and a file that Terraform uploaded and
      someone has since edited by hand.
    ja: |-
      ホストを再起動することになりました。
      このホストには、Ansible が書いたファイルのほかに、
      Terraform が upload したあとで誰かが手で書き換えたファイルもあります。
  takeaway:
    en: >-
      A restart keeps the container and its disk, and an upload happens at creation only. So a
      restart neither loses your files nor undoes a hand edit. To tell a restart from a replacement,
      compare the container's id.
    ja: |-
      再起動では、コンテナもディスクもそのまま残ります。
      upload が動くのも作成時だけなので、ファイルは消えませんし、手で加えた変更も元には戻りません。
      再起動と再作成のどちらだったのかは、コンテナの ID で見分けましょう。
