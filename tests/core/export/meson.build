tests = {
  'test-export': {'threaded': true},
}
