tests = {
  'test-clock': {'threaded': true},
  'test-registry': {},
}
