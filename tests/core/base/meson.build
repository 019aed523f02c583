tests = {
  'test-file': {'sources': files('server-file.c')},
  'test-synth': {},
}
