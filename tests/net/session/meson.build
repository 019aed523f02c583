tests = {
  'test-admission': {},
  'test-guards': {},
  'test-lan': {'threaded': true},
  'test-lossy': {'sources': files('relay.c')},
}
