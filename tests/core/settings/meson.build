tests = {
  'test-settings': {'threaded': true},
}
