tests = {
  'test-edit': {},
  'test-match': {'threaded': true},
}
