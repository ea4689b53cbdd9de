- id: serai
  name: serai check
  description: Fails a commit that takes a login away or opens a backend.
  language: script
  entry: serai check --base-ref HEAD
  pass_filenames: false
  always_run: true
