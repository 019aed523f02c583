relay = files('../transport/relay.c')

tests = {
  'test-admission': {},
  'test-guards': {},
  'test-journal': {'threaded': true},
  'test-lan': {'sources': relay, 'threaded': true},
  'test-lossy': {'sources': relay},
  'test-session': {},
}
