tests = {
  'test-document': {'threaded': true},
}
