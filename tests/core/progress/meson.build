tests = {
  'test-progress': {'threaded': true},
  'test-standing': {},
}
