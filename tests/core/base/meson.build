tests = {
  'test-file': {},
  'test-synth': {},
}
